import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Node } from '../../../model/kinds/core';
import { DEFAULT_TIMINGS } from '../connection/Timings';
import { Lane } from '../queue/Lane';
import { watchObjects } from './watchObjects';

describe("a watch, while its cluster's turn never comes", () => {
  function start(settle) {
    const body = new PassThrough();
    const lane = new Lane({ add() {} });
    void lane.read(() => {}, true);
    const client = {
      timings: { ...DEFAULT_TIMINGS, settle },
      lane,
      watch: async () => body,
      parse: JSON.parse,
      explain: error => new Error(error.code ?? error.message),
    };
    const handlers = { onEvent: jest.fn(), onCaughtUp: jest.fn() };
    const ended = watchObjects(
      client,
      { kind: Node },
      {},
      handlers,
      new AbortController().signal,
    );
    const send = (type, object) =>
      body.write(`${JSON.stringify({ type, object })}\n`);
    return { body, handlers, ended, send };
  }

  it('reads its bookmark, and is not called broken when it ends in good order', async () => {
    const { body, handlers, ended, send } = start(10);
    send('BOOKMARK', { metadata: { resourceVersion: '7' } });
    await sleep(50);
    body.end();
    await ended;
    expect(handlers.onEvent.mock.calls.map(each => each[1])).toEqual(['7']);
    expect(handlers.onCaughtUp).toHaveBeenCalledTimes(1);
  });

  it('is broken if it ends at once', async () => {
    const { body, ended } = start(60_000);
    body.end();
    await expect(ended).rejects.toThrow('ECONNRESET');
  });

  it('leaves changes to the queue', async () => {
    const { body, handlers, ended, send } = start(10);
    send('ADDED', { metadata: { name: 'x'.repeat(2000) } });
    await sleep(50);
    expect(handlers.onEvent).not.toHaveBeenCalled();
    body.destroy();
    await ended;
  });
});

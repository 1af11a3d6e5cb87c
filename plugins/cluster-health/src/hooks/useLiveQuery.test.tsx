import { ResponseError } from '@backstage/errors';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { TestApiProvider } from '@backstage/test-utils';
import { act, renderHook } from '@testing-library/react';
import { clusterHealthApiRef } from '../api/ClusterHealthApi';
import { createQueryClient } from '../api/createQueryClient';
import { useLiveQuery, useLiveSearch } from './useLiveQuery';

const pass = milliseconds =>
  act(() => jest.advanceTimersByTimeAsync(milliseconds + 5));
const never = () => new Promise(() => {});

async function watch(getCluster, signals?, use = useLiveQuery) {
  const apis = [
    [clusterHealthApiRef, { getCluster, queries: createQueryClient() }],
  ];
  if (signals) apis.push([signalApiRef, signals]);
  const hook = renderHook(name => use('getCluster', name), {
    initialProps: 'prod',
    wrapper: ({ children }) => (
      <TestApiProvider apis={apis}>{children}</TestApiProvider>
    ),
  });
  await pass(0);
  return hook;
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

describe('useLiveQuery', () => {
  it('polls in a portal without signals, until it is unmounted', async () => {
    const read = jest
      .fn()
      .mockResolvedValueOnce('first')
      .mockResolvedValue('second');
    const { result, unmount } = await watch(read);
    expect(result.current.data).toBe('first');
    await pass(10_000);
    expect(result.current.data).toBe('second');
    unmount();
    await pass(60_000);
    expect(read).toHaveBeenCalledTimes(2);
  });

  it('answers a storm of signals with one request at once, and one after it', async () => {
    const subscribe = jest.fn(() => ({ unsubscribe() {} }));
    const read = jest.fn().mockResolvedValue('data');
    await watch(read, { subscribe });
    const [[channel, signal]] = subscribe.mock.calls;
    for (let count = 0; count < 100; count++) signal({});
    await pass(5000);
    expect(channel).toBe('cluster-health:changed');
    expect(read).toHaveBeenCalledTimes(1 + 2);
  });

  it('keeps the data, as outdated, through a failure, and recovers', async () => {
    const read = jest
      .fn()
      .mockResolvedValueOnce('old')
      .mockRejectedValueOnce(new Error('Down'))
      .mockResolvedValue('new');
    const { result } = await watch(read);
    await pass(10_000);
    expect(result.current).toMatchObject({ data: 'old', outdated: true });
    await pass(10_000);
    expect(result.current.data).toBe('new');
    expect(result.current.outdated).toBeFalsy();
  });

  it('marks the data as outdated while a request hangs', async () => {
    const { result } = await watch(
      jest.fn().mockResolvedValueOnce('old').mockImplementation(never),
    );
    await pass(20_000);
    expect(result.current.outdated).toBeFalsy();
    await pass(10_000);
    expect(result.current).toMatchObject({ data: 'old', outdated: true });
  });

  it('drops the data when the permission is withdrawn', async () => {
    const forbidden = await ResponseError.fromResponse(
      new Response(null, { status: 403 }),
    );
    const { result } = await watch(
      jest.fn().mockResolvedValueOnce('data').mockRejectedValue(forbidden),
    );
    await pass(10_000);
    expect(result.current.data).toBeUndefined();
    expect(result.current.failure.kind).toBe('forbidden');
  });

  it('reads again after a signal that comes while it is reading', async () => {
    const subscribe = jest.fn(() => ({ unsubscribe() {} }));
    let answer;
    const read = jest
      .fn()
      .mockReturnValueOnce(new Promise(resolve => (answer = resolve)))
      .mockResolvedValue('after');
    const { result } = await watch(read, { subscribe });
    subscribe.mock.calls[0][1]({});
    answer('before');
    await pass(0);
    expect(result.current.data).toBe('after');
  });

  it('goes on showing a failure while it tries again', async () => {
    const { result } = await watch(
      jest.fn().mockRejectedValueOnce(new Error()).mockImplementation(never),
    );
    await pass(10_000);
    expect(result.current.failure.kind).toBe('unreachable');
  });

  it("keeps a search's last answer until the next has come", async () => {
    const { result, rerender } = await watch(
      async name => (name === 'prod' ? 'data' : never()),
      undefined,
      useLiveSearch,
    );
    rerender('test');
    await pass(0);
    expect(result.current).toMatchObject({
      data: 'data',
      previous: true,
      outdated: false,
    });
  });

  it("never shows one cluster's data as another's", async () => {
    const { result, rerender } = await watch(async name =>
      name === 'prod' ? 'data' : never(),
    );
    rerender('test');
    await pass(0);
    expect(result.current.data).toBeUndefined();
  });
});

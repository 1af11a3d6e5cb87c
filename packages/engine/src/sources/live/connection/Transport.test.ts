import * as x509 from '@peculiar/x509';
import { KeyObject, webcrypto } from 'node:crypto';
import { once } from 'node:events';
import { createSecureServer } from 'node:http2';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiClient } from './ApiClient';
import { network } from './network';
import { DEFAULT_TIMINGS } from './Timings';

async function selfSigned(name) {
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const keys = await webcrypto.subtle.generateKey(algorithm, true, ['sign']);
  const cert = await x509.X509CertificateGenerator.createSelfSigned(
    { name: `CN=${name}`, keys, signingAlgorithm: algorithm },
    webcrypto,
  );
  return {
    cert: cert.toString('pem'),
    key: KeyObject.from(keys.privateKey).export({
      type: 'sec1',
      format: 'pem',
    }),
  };
}

describe('more watches than one HTTP/2 connection may carry', () => {
  const cleanUps = [];
  afterEach(() => cleanUps.splice(0).forEach(each => each()));

  async function listen(server) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cleanUps.push(() => server.close());
    return server.address().port;
  }

  /** A watch is sent its own path and stays open. Any other request learns who sent it. */
  async function start(maxConcurrentStreams, fields = {}, timings = {}) {
    const watches = [];
    const port = await listen(
      createSecureServer({
        ...(await selfSigned('server')),
        settings: { maxConcurrentStreams },
        requestCert: true,
        rejectUnauthorized: false,
      }).on('stream', (stream, { ':path': path }) => {
        stream.on('error', () => {}).respond();
        if (path.startsWith('/watch')) {
          watches.push(stream);
          stream.write(path);
        } else {
          stream.end(stream.session.socket.getPeerCertificate().subject?.CN);
        }
      }),
    );
    const connections = [];
    const relay = createServer(near => {
      const far = connect(port, '127.0.0.1');
      near
        .on('error', () => {})
        .pipe(far)
        .on('error', () => {})
        .pipe(near);
      connections.push({
        dropPackets: () => far.unpipe(near),
        cut: () => near.end(),
      });
      cleanUps.push(() => [near, far].forEach(each => each.destroy()));
    });
    const client = new ApiClient(
      {
        server: `https://127.0.0.1:${await listen(relay)}`,
        skipTLSVerify: true,
        ...fields,
      },
      { ...DEFAULT_TIMINGS, ...timings },
    );
    cleanUps.unshift(() => client.close());
    const watch = count =>
      Promise.all(
        Array.from({ length: count }, async (_, index) => {
          const body = await client.watch(`/watch/${index}`);
          expect(String(await once(body, 'data'))).toBe(`/watch/${index}`);
          return body;
        }),
      );
    return { client, connections, watch, watches };
  }

  it.each([
    [4, 40, 10],
    [100, 250, 3],
    [250, 250, 1],
  ])(
    'at a limit of %d, %d watches take %d connections, and leave room for a list',
    async (limit, count, expected) => {
      const { client, connections, watch } = await start(limit);
      await watch(1);
      await watch(count - 1);
      expect(connections).toHaveLength(expected);
      expect(await client.text('/list')).toBe('');
    },
    30_000,
  );

  it('all begin before the limit is known, and all end with the client', async () => {
    const { client, watch } = await start(3);
    const bodies = await watch(40);
    client.close();
    expect(bodies.filter(body => !body.destroyed)).toEqual([]);
  }, 30_000);

  it.each([
    ['its watches', (_, bodies) => bodies.forEach(each => each.destroy())],
    ['the client', client => client.close()],
  ])(
    'lets Node.js finish the frame whose reader ends %s',
    async (_, end) => {
      const sessions = jest.spyOn(network.http2, 'connect');
      cleanUps.push(() => sessions.mockRestore());
      const { client, watch, watches } = await start(10);
      await client.text('/list');
      const requests = jest.spyOn(sessions.mock.results[0].value, 'request');
      const bodies = await watch(2);
      const streams = requests.mock.results.map(({ value }) => value);
      const closed = watches.map(each => once(each, 'close'));
      watches[0].write('change');
      await once(bodies[0], 'data');
      end(client, bodies);
      await new Promise(process.nextTick);
      expect(bodies.map(each => each.destroyed)).toEqual([true, true]);
      expect(streams.map(each => each.destroyed)).toEqual([false, false]);
      await Promise.allSettled(closed);
    },
    30_000,
  );

  it('does not take an answer for whole when its connection is cut', async () => {
    const { connections, watch } = await start(2);
    const [body] = await watch(1);
    connections[0].cut();
    await expect(body.toArray()).rejects.toThrow();
  }, 30_000);

  it('gives a reader all that has waited in one piece', async () => {
    const { client, watch, watches } = await start(2);
    const [body] = await watch(1);
    body.pause();
    await new Promise(sent => watches[0].write('x'.repeat(200_000), sent));
    await client.text('/after-it');
    expect(body.read()).toHaveLength(200_000);
  }, 30_000);

  it('wakes a reader that takes its turns late, burst after burst', async () => {
    const { watch, watches } = await start(2);
    const [body] = await watch(1);
    let length = 0;
    let turn;
    body.on('readable', () => {
      turn ??= sleep(50).then(() => {
        turn = undefined;
        length += body.read()?.length ?? 0;
        body.emit('turn');
      });
    });
    for (const total of [500_000, 1_000_000]) {
      watches[0].write('x'.repeat(500_000));
      while (length < total) await once(body, 'turn');
    }
    expect(length).toBe(1_000_000);
  }, 30_000);

  it('takes the place of a watch that has ended', async () => {
    const { connections, watch } = await start(2);
    const [body] = await watch(4);
    await once(body.destroy(), 'close');
    await watch(1);
    expect(connections).toHaveLength(2);
  }, 30_000);

  it('loses nothing on so many connections that they are read at intervals', async () => {
    const { client, connections, watch, watches } = await start(1);
    const bodies = await watch(60);
    const sizes = [10, 600_000, 10, 10, 600_000, 10];
    const received = bodies.map(async body => {
      let length = 0;
      for await (const chunk of body) length += chunk.length;
      return length;
    });
    for (const size of sizes) {
      for (const each of watches) each.write('x'.repeat(size));
      await sleep(70);
    }
    for (const each of watches) each.end();
    expect(new Set(await Promise.all(received))).toEqual(new Set([1_200_040]));
    expect(await client.text('/list')).toBe('');
    expect(connections).toHaveLength(60);
  }, 30_000);

  it('finds a dead connection beside one that is busy', async () => {
    const { connections, watch, watches } = await start(
      1,
      {},
      { ping: 100, connect: 2000 },
    );
    const [busy] = await watch(1);
    const [dead] = await watch(1);
    connections[1].dropPackets();
    const timer = setInterval(() => watches[0].write('change'), 10);
    cleanUps.unshift(() => clearInterval(timer));
    const [error] = await once(dead, 'error');
    expect(error.message).toMatch(/did not answer in time/);
    expect(busy.destroyed).toBe(false);
  }, 30_000);

  it('sends nothing new with an old client certificate, and lets its watches run', async () => {
    let keys = await selfSigned('old');
    const { client, watch } = await start(
      2,
      { credentials: async () => ({ ...keys, expiresAt: Date.now() }) },
      { credentialRetry: 0 },
    );
    const bodies = await watch(3);
    keys = await selfSigned('new');
    expect(await client.text('/who')).toBe('new');
    expect(await client.text('/who')).toBe('new');
    expect(bodies.filter(body => body.destroyed)).toEqual([]);
  }, 30_000);
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { ApiClient } from './ApiClient';
import { DEFAULT_TIMINGS } from './Timings';

// A loopback server, since the client opens its own sockets.
describe('ApiClient', () => {
  let handle;
  const server = createServer((request, response) => handle(request, response));
  let client: ApiClient;

  function connect(fields = {}, timings = {}) {
    const url = `http://user:password@127.0.0.1:${server.address().port}/proxy/`;
    client = new ApiClient(
      { server: url, ...fields },
      { ...DEFAULT_TIMINGS, ...timings },
    );
    return client;
  }

  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterEach(() => client.close());
  afterAll(() => void server.close());

  it('sends the base path, the headers and the token, and unzips', async () => {
    handle = ({ url, method, headers }, response) =>
      response
        .writeHead(200, { 'content-encoding': 'gzip' })
        .end(gzipSync(JSON.stringify({ url, method, ...headers })));
    connect({
      headers: { 'Backstage-Kubernetes-Cluster': 'prod' },
      credentials: async () => ({ token: 'abc' }),
    });
    expect(await client.json('/api')).toMatchObject({
      url: '/proxy/api',
      method: 'GET',
      authorization: 'Bearer abc',
      'accept-encoding': 'gzip',
      'backstage-kubernetes-cluster': 'prod',
    });
  });

  it.each([401, 403])('says that it has no token after a %d', async status => {
    handle = (_request, response) => response.writeHead(status).end('{}');
    await expect(connect().json('/api')).rejects.toThrow('there is no token');
  });

  it('tries new credentials at once after a 401', async () => {
    handle = ({ headers }, response) =>
      response
        .writeHead(headers.authorization === 'Bearer new' ? 200 : 401)
        .end('{}');
    const tokens = ['old', 'new'];
    connect(
      { credentials: async () => ({ token: tokens.shift() }) },
      { credentialRetry: 0 },
    );
    expect(await client.json('/api')).toEqual({});
  });

  it.each([
    ['404 page not found', true],
    ['{"kind":"Status","code":404}', true],
    ['{"error":{"name":"NotFoundError","message":"Cluster not found"}}', false],
    ['<html>Not Found</html>', false],
  ])('tells whose 404 this is: %s', async (body, notFound) => {
    handle = (_request, response) => response.writeHead(404).end(body);
    await expect(connect().json('/api')).rejects.toMatchObject({
      details: { notFound },
      message: expect.not.stringContaining('password'),
    });
  });

  it('follows no redirect, which would carry the token elsewhere', async () => {
    handle = jest.fn((_request, response) =>
      response.writeHead(302, { location: '/login' }).end(),
    );
    await expect(connect().json('/api')).rejects.toThrow(/answered 302/);
    expect(handle).toHaveBeenCalledTimes(1);
  });

  it('leaves a long Retry-After to its caller', async () => {
    handle = (_request, response) =>
      response.writeHead(429, { 'retry-after': '120' }).end();
    await expect(connect().json('/api')).rejects.toMatchObject({
      details: { retryAfterMs: 120_000 },
    });
  });

  it('refuses an answer that unzips to more than the limit', async () => {
    const member = gzipSync(Buffer.alloc(1024 * 1024));
    handle = (_request, response) =>
      response
        .writeHead(200, { 'content-encoding': 'gzip' })
        .end(Buffer.concat(Array(70).fill(member)));
    await expect(connect().json('/api')).rejects.toThrow(/limit of 64 MiB/);
  });

  it('picks lines out of an answer that is larger than that limit', async () => {
    const filler = gzipSync('other 1\n'.repeat(128 * 1024));
    const parts = [
      gzipSync('wanted 1\nunwanted 2\nwan'),
      gzipSync('ted 3\nwanted 4\n'),
      ...Array(70).fill(filler),
      gzipSync('last 5\n'),
    ];
    handle = (_request, response) =>
      response
        .writeHead(200, { 'content-encoding': 'gzip' })
        .end(Buffer.concat(parts));
    expect(await connect().lines('/metrics', ['wanted', 'last'])).toEqual([
      'wanted 1',
      'wanted 3',
      'wanted 4',
      'last 5',
    ]);
    parts.fill(gzipSync(Buffer.alloc(1024 * 1024)));
    await expect(client.lines('/metrics', ['wanted'])).rejects.toThrow(
      /limit of 16 MiB/,
    );
  }, 60_000);

  it('sends a request again if its connection is reset, but not for ever', async () => {
    let resets = 2;
    handle = ({ socket }, response) =>
      resets-- > 0 ? socket.resetAndDestroy() : response.end('{}');
    expect(await connect().json('/api')).toEqual({});
    resets = Infinity;
    await expect(client.json('/api')).rejects.toThrow(/broke off/);
  });

  it('gives up on an answer that does not begin, or does not end', async () => {
    connect({}, { request: 1000 });
    handle = (request, response) =>
      request.url.endsWith('/end') && response.write('{');
    await Promise.all([
      expect(client.json('/begin')).rejects.toThrow(/did not answer in time/),
      expect(client.json('/end')).rejects.toThrow(/too slowly/),
    ]);
  });

  it.each([
    [
      { server: 'cluster.example.com:6443' },
      /must be a URL that begins with https/,
    ],
    [
      { proxyUrl: 'ftp://me:secret@127.0.0.1' },
      /^The proxy’s address must be a URL/,
    ],
  ])('names a malformed address', async (fields, message) => {
    await expect(connect(fields).json('/api')).rejects.toThrow(message);
  });
});

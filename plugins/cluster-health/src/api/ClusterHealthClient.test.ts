import { HttpResponse } from 'msw';
import {
  createClient,
  mockBackend,
  refusal,
} from '../__testUtils__/mockBackend';
import { failureOf } from './failureOf';

const backend = mockBackend();
const client = createClient();
const failureFrom = promise => promise.then(() => 'no failure', failureOf);

describe('ClusterHealthClient', () => {
  it('keeps a name with slashes and colons in one path segment', async () => {
    const requests = backend.on('GET /clusters/:name/objects', { asOf: 'now' });
    expect(await client.getObjects('arn:aws/prod?x#y', {})).toEqual({
      asOf: 'now',
    });
    expect(requests[0].url.pathname).toBe(
      '/api/cluster-health/clusters/arn%3Aaws%2Fprod%3Fx%23y/objects',
    );
  });

  it('falls back on the summary only when the details are forbidden', async () => {
    let status = 403;
    backend.on('GET /clusters/prod', ({ url }) =>
      url.searchParams.get('view') === 'summary'
        ? { name: 'prod' }
        : refusal(status),
    );
    expect(await client.getCluster('prod')).toEqual({ name: 'prod' });
    status = 500;
    await expect(client.getCluster('prod')).rejects.toMatchObject({
      statusCode: 500,
    });
  });

  it('passes runbook values on unchanged', async () => {
    const requests = backend.on('GET /runbooks/csv-failed', {});
    await client.getRunbook('csv-failed', { 'value.name': 'a b+c&d=e' });
    expect([...requests[0].url.searchParams]).toEqual([
      ['value.name', 'a b+c&d=e'],
    ]);
  });

  it('reads again after a change, and after a refusal, which may mean that the page is out of date', async () => {
    const refetch = jest.spyOn(client.queries, 'refetchQueries');
    backend.on(
      'DELETE /silences/s1',
      () => new HttpResponse(null, { status: 204 }),
    );
    await client.endSilence('s1');
    expect(refetch).toHaveBeenCalledTimes(1);
    await expect(client.endSilence('other')).rejects.toMatchObject({
      statusCode: 404,
    });
    expect(refetch).toHaveBeenCalledTimes(2);
  });

  it.each([
    [400, 'refused'],
    [401, 'signedOut'],
    [403, 'forbidden'],
    [404, 'notFound'],
    [503, 'unreachable'],
  ])("reads status %d as %s, in the backend's words", async (status, kind) => {
    backend.on('GET /clusters', () => refusal(status, 'Because'));
    expect(await failureFrom(client.getFleet())).toEqual({
      kind,
      detail: 'Because',
    });
  });

  it("does not quote a proxy's error page", async () => {
    backend.on('GET /clusters', () =>
      HttpResponse.html('<h1>Oops</h1>', { status: 502 }),
    );
    expect(await failureFrom(client.getFleet())).toEqual({
      kind: 'unreachable',
      detail: 'Request failed with 502 Bad Gateway',
    });
  });

  it("does not quote the browser's words for a time-out", () => {
    expect(
      failureOf(new DOMException('signal timed out', 'TimeoutError')),
    ).toEqual({ kind: 'unreachable' });
  });

  describe('diagnose', () => {
    const diagnose = (signal = new AbortController().signal) =>
      client.diagnose(new Blob(['a log']), {
        name: 'my pod.log',
        signal,
        onProgress: () => {},
      });

    it('uploads as the signed-in user', async () => {
      const requests = backend.on('POST /diagnose', { markdown: '# Report' });
      expect(await diagnose()).toEqual({ markdown: '# Report' });
      const [{ url, headers }] = requests;
      expect(url.searchParams.get('name')).toBe('my pod.log');
      expect(headers.get('authorization')).toBe('Bearer user-token');
      expect(headers.get('content-type')).toBe('application/octet-stream');
    });

    it('rejects with the reason for a refusal or a broken connection', async () => {
      backend.on('POST /diagnose', () => refusal(413, 'Over 2 GiB'));
      expect(await failureFrom(diagnose())).toEqual({
        kind: 'refused',
        detail: 'Over 2 GiB',
      });
      backend.on('POST /diagnose', () => HttpResponse.error());
      expect(await failureFrom(diagnose())).toMatchObject({
        kind: 'unreachable',
      });
    });

    it('sends nothing once it is cancelled', async () => {
      const requests = backend.on('POST /diagnose', {});
      await expect(diagnose(AbortSignal.abort())).rejects.toMatchObject({
        name: 'AbortError',
      });
      expect(requests).toEqual([]);
    });
  });
});

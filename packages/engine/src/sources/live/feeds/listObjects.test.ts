import { once } from 'node:events';
import { createServer } from 'node:http';
import { Pod } from '../../../model/kinds/workloads';
import { ClusterServiceVersion } from '../../../packs/olm/kinds';
import { ApiClient } from '../connection/ApiClient';
import { DEFAULT_TIMINGS } from '../connection/Timings';
import { ServerIdentity } from '../probes/ServerIdentity';
import { listObjects } from './listObjects';

// A loopback server, since the client opens its own sockets.
describe.each([
  ['CSVs', { kind: ClusterServiceVersion }],
  ["a node's pods", { kind: Pod, node: 'worker-1' }],
])('a list of %s, from a server whose cache is stuck', (_name, query) => {
  let gitVersion;
  let client;
  const server = createServer(({ url }, response) => {
    const resourceVersion = url.includes('resourceVersion=0') ? '5' : '9';
    const list = { items: [], metadata: { resourceVersion } };
    response.end(JSON.stringify(url === '/version' ? { gitVersion } : list));
  });

  async function versionListedOn(release) {
    gitVersion = release;
    client = new ApiClient(
      { server: `http://127.0.0.1:${server.address().port}` },
      DEFAULT_TIMINGS,
    );
    await new ServerIdentity(client, {}).run();
    return (await listObjects(client, query)).version;
  }

  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterEach(() => client.close());
  afterAll(() => void server.close());

  it('is current', async () => {
    expect(await versionListedOn('v1.31.0')).toBe('9');
  });

  it('spares etcd where the server cannot check its cache', async () => {
    expect(await versionListedOn('v1.30.9+k3s1')).toBe('5');
  });
});

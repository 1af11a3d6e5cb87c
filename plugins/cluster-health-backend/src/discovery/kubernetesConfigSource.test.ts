import { ConfigReader } from '@backstage/config';
import { kubernetesConfigSource } from './kubernetesConfigSource';

jest.mock('node:fs', () => ({
  ...jest.requireActual('node:fs'),
  existsSync: () => true,
}));

describe('a service account without a token, in a pod', () => {
  const accessTo = async (...clusters) => {
    const config = new ConfigReader({
      kubernetes: {
        clusterLocatorMethods: [
          {
            type: 'config',
            clusters: clusters.map(each => ({
              url: `https://${each.name}.test`,
              authProvider: 'serviceAccount',
              ...each,
            })),
          },
        ],
      },
    });
    return (await kubernetesConfigSource(config).list()).map(
      ({ access }) => access.connection?.server ?? access.reason,
    );
  };

  beforeEach(() =>
    jest.replaceProperty(process, 'env', {
      KUBERNETES_SERVICE_HOST: 'own.test',
    }),
  );
  afterEach(() => jest.restoreAllMocks());

  it("means the pod's own cluster", async () => {
    expect(
      await accessTo({ name: 'hub' }, { name: 'b', serviceAccountToken: 't' }),
    ).toEqual(['https://own.test:443', 'https://b.test']);
  });

  it('does not pass that cluster off as several different ones', async () => {
    const refusal = expect.stringContaining('only one can be');
    expect(await accessTo({ name: 'a' }, { name: 'b' })).toEqual([
      refusal,
      refusal,
    ]);
    const hub = { name: 'hub', url: 'https://kubernetes.default.svc' };
    expect(await accessTo(hub, { name: 'b' })).toEqual([
      'https://own.test:443',
      refusal,
    ]);
  });
});

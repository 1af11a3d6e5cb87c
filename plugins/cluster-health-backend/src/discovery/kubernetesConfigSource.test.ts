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

  it.each([
    'https://kubernetes.default.svc',
    'https://kubernetes.default.svc.cluster.local:443/',
    'https://own.test',
  ])("means the pod's own cluster with the url %s", async url => {
    expect(
      await accessTo(
        { name: 'hub', url },
        { name: 'b', serviceAccountToken: 't' },
      ),
    ).toEqual(['https://own.test:443', 'https://b.test']);
  });

  it.each([undefined, '', ' \n'])(
    'does not pass that cluster off as another, whose token is %j',
    async serviceAccountToken => {
      expect(await accessTo({ name: 'a', serviceAccountToken })).toEqual([
        expect.stringContaining('has no token'),
      ]);
    },
  );
});

import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { LiveSettings } from './LiveSettings';

it('names a misspelt check id in the log, and keeps the other settings', () => {
  const logger = mockServices.logger.mock();
  const clusterHealth = {
    checks: { 'csr-pendng': {}, 'csr-pending': { graceSeconds: 5 } },
    clusters: [{ name: 'a', checks: { nope: {} } }],
  };
  const settings = LiveSettings.fromConfig(
    new ConfigReader({ clusterHealth }),
    {
      checkIds: ['csr-pending'],
      logger,
    },
  );
  expect(settings.watchSettingsOf('a').checks['csr-pending'].graceSeconds).toBe(
    5,
  );
  expect(logger.error.mock.calls).toEqual([
    [
      expect.stringContaining(
        "'clusterHealth.checks.csr-pendng', 'clusterHealth.clusters[0].checks.nope': there is no such check",
      ),
    ],
  ]);
});

import { Check } from '../../core/Check';
import { Finding } from '../../core/Finding';
import { formatMoment } from '../../core/time';
import { caBundles } from './caBundles';

export const caBundleExpired: Check = {
  id: 'ca-bundle-expired',
  subject: 'certificates',
  finds:
    'Critical. Every certificate in a `caBundle` has expired. Warning if the webhook fails open.',
  graceSeconds: 0,
  run: state =>
    state
      .memo(caBundles)
      .filter(bundle => bundle.notAfter < state.now)
      .map(({ finding, users, blocks, reach, notAfter }): Finding => ({
        ...finding,
        severity: blocks ? 'critical' : 'warning',
        title: `The CA bundle of ${users} has expired`,
        explanation: `The last certificate in the caBundle of ${users} expired at ${formatMoment(notAfter)}, so the API server cannot trust the backend and its calls fail with an x509 error. ${blocks ? 'The requests that need it are refused.' : 'It fails open, so requests pass unchecked.'} Restarting the backend does not help unless that renews the bundle.`,
        since: notAfter,
        reach,
      })),
};

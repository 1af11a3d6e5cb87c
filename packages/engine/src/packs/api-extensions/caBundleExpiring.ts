import { Check } from '../../core/Check';
import { ExpirySource } from '../../core/ExpirySource';
import { Finding } from '../../core/Finding';
import { DAY, formatMoment, HOUR } from '../../core/time';
import { CaBundle, caBundles } from './caBundles';

/** Rotators renew well before the last tenth of a life, but OLM waits for the last day. */
function warnFrom({ notBefore, notAfter, managedByOlm }: CaBundle): number {
  return (
    notAfter -
    Math.min((notAfter - notBefore) / 10, managedByOlm ? 12 * HOUR : 14 * DAY)
  );
}

export const caBundleExpiring: Check = {
  id: 'ca-bundle-expiring',
  subject: 'certificates',
  finds:
    "Warning. Its last certificate ends within 14 days (12 h for OLM's) and is in the last tenth of its life.",
  graceSeconds: 0,
  foresees: true,
  run: state =>
    state
      .memo(caBundles)
      .filter(
        bundle => warnFrom(bundle) <= state.now && state.now <= bundle.notAfter,
      )
      .map((bundle): Finding => ({
        ...bundle.finding,
        severity: 'warning',
        title: `The CA bundle of ${bundle.users} expires at ${formatMoment(bundle.notAfter)}`,
        explanation: `The last certificate in the caBundle of ${bundle.users} expires at ${formatMoment(bundle.notAfter)}, and nothing has renewed it. From then on the API server's calls to that backend will fail.`,
        since: warnFrom(bundle),
        role: 'symptom',
      })),
};

export const caBundleExpiries: ExpirySource = {
  runbook: caBundleExpiring.id,
  list: state =>
    state.memo(caBundles).map(bundle => ({
      what: `The CA bundle of ${bundle.users}`,
      object: bundle.finding.object,
      notAfter: bundle.notAfter,
      overdueAt: warnFrom(bundle),
    })),
};

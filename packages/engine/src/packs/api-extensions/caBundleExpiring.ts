import { DAY, HOUR } from '../../core/time';
import { expiryCheck } from '../../model/expiryCheck';
import { CaBundle, caBundles } from './caBundles';

/** Rotators renew well before the last tenth of a life, but OLM waits for the last day. */
function warnFrom({ notBefore, notAfter, managedByOlm }: CaBundle): number {
  return (
    notAfter -
    Math.min((notAfter - notBefore) / 10, managedByOlm ? 12 * HOUR : 14 * DAY)
  );
}

export const caBundleExpiring = expiryCheck({
  id: 'ca-bundle-expiring',
  finds:
    "Warning. Its last certificate ends within 14 days (12 h for OLM's) and is in the last tenth of its life.",
  graceSeconds: 0,
  list: state =>
    state.memo(caBundles).map(bundle => ({
      what: `The CA bundle of ${bundle.users}`,
      object: bundle.finding.object,
      notAfter: bundle.notAfter,
      overdueAt: warnFrom(bundle),
      effect: "the API server's calls to that backend will fail",
      refine: isOver => !isOver && bundle.finding,
    })),
});

import { ClusterView } from '../../core/ClusterView';
import { Finding } from '../../core/Finding';
import { CsvTrouble } from './csvTrouble';
import { ClusterServiceVersion, Subscription } from './kinds';

/** Picks the repair that fits. A reinstall deletes the CSV, so it is never offered during an upgrade. */
export function csvRunbookValues(
  state: ClusterView,
  { csv, fallen, decisive: { reason, message = '' } }: CsvTrouble,
): Finding['values'] {
  const { namespace, name } = csv.metadata;
  const names = csv.spec.install.spec.deployments.map(each => each.name);
  const named = /deployment(?:\.apps)? "?([\w.-]*\w)/i.exec(message)?.[1];
  // The runbook deletes it, so one of several is not guessed.
  const deployment =
    names.length === 1 ? names[0] : names.find(each => each === named);
  if (/Deployment.*field is immutable/.test(message))
    return { case: 'immutable', deployment: named ?? deployment };
  if (
    reason === 'InstallCheckFailed' ||
    reason === 'ComponentUnhealthy' ||
    (fallen && reason === 'InstallWaiting')
  )
    return { case: 'unavailable', deployment };
  if (reason === 'InstallComponentFailedNoRetry') return { case: 'no-retry' };

  const upgrading = state
    .known(ClusterServiceVersion, namespace)
    .some(
      ({ metadata, spec }) =>
        metadata.name === csv.spec.replaces || spec.replaces === name,
    );
  if (upgrading) return { case: 'upgrade' };
  // A new install would meet the same OperatorGroup, or the same conflict.
  if (/OperatorGroup|Conflict|TargetNamespaces/.test(reason ?? ''))
    return { case: 'other' };
  const subscription = state
    .known(Subscription, namespace)
    .find(each => each.status.installedCSV === name)?.metadata.name;
  return { case: subscription ? 'reinstall' : 'other', subscription };
}

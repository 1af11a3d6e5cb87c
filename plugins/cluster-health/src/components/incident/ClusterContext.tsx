import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { ClusterBadges } from '../cluster/ClusterBadges';
import { ConsoleLink } from '../cluster/ConsoleLink';
import { Notice } from '../common/Notice';

/** An open incident's cluster: its console, and whether it is stale, since the incident may then be over unseen. */
export function ClusterContext({ name }: { name: string }): JSX.Element | null {
  const t = useText();
  const { data: cluster } = useLiveQuery('getCluster', name);
  if (!cluster) return null;
  return (
    <>
      <ConsoleLink url={cluster.consoleUrl} />
      {cluster.stale && (
        <Notice tone="unknown" title={t('cluster.lastKnown')}>
          <ClusterBadges cluster={cluster} />
          {cluster.error}
        </Notice>
      )}
    </>
  );
}

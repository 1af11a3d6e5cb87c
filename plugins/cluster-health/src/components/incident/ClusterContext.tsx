import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { webUrl } from '../../util/webUrl';
import { ClusterBadges } from '../cluster/ClusterBadges';
import { ExternalLink } from '../common/ExternalLink';
import { Notice } from '../common/Notice';

/** An open incident's cluster: its console, and whether it is stale, since the incident may then be over unseen. */
export function ClusterContext({ name }: { name: string }): JSX.Element | null {
  const t = useText();
  const { data: cluster } = useLiveQuery('getCluster', name);
  if (!cluster) return null;
  return (
    <>
      {webUrl(cluster.consoleUrl) && (
        <div>
          <ExternalLink to={cluster.consoleUrl}>
            {t('cluster.console')}
          </ExternalLink>
        </div>
      )}
      {cluster.stale && (
        <Notice tone="unknown" title={t('cluster.lastKnown')}>
          <ClusterBadges cluster={cluster} />
          {cluster.error}
        </Notice>
      )}
    </>
  );
}

import type { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { someOf } from '../../util/someOf';
import { Notice } from '../common/Notice';
import { CommandBlock } from '../runbook/CommandBlock';

/** The one fix for all the clusters whose ClusterRole is older than the plugin. */
export function OutdatedRoleNotice({
  clusters,
}: {
  clusters: ClusterSummary[];
}): JSX.Element | null {
  const t = useText();
  const names = clusters
    .filter(each => each.unchecked?.some(gap => gap.outdatedRole))
    .map(each => each.name);
  if (!names.length) return null;
  return (
    <Notice
      tone="info"
      title={t('fleet.outdatedRole.title', { count: names.length })}
    >
      {t('fleet.outdatedRole.advice', { clusters: someOf(t, names) })}
      <div style={{ justifySelf: 'stretch' }}>
        <CommandBlock command="kubectl apply -f deploy/rbac.yaml" />
      </div>
    </Notice>
  );
}

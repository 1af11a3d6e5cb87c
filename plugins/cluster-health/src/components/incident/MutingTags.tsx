import type { IncidentSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { Tag } from '../common/Tag';

export function MutingTags({
  incident: { acknowledged, silenced },
}: {
  incident: Pick<IncidentSummary, 'acknowledged' | 'silenced'>;
}): JSX.Element {
  const t = useText();
  return (
    <>
      {acknowledged && (
        <Tag label={t('changes.acknowledged')} hint={acknowledged.comment} />
      )}
      {silenced && (
        <Tag label={t('incident.silenced')} hint={silenced.comment} />
      )}
    </>
  );
}

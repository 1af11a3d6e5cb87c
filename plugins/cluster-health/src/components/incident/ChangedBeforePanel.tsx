import type { IncidentRecord } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { PlatformChangeText } from '../cluster/PlatformChangeText';
import { DatedList } from '../common/DatedList';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';

/** The changes to the platform that touched an incident's chain shortly before it began. */
export function ChangedBeforePanel({
  platformChanges = [],
}: Pick<IncidentRecord, 'platformChanges'>): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  return (
    <Panel title={t('platformChanges.before')}>
      <p className={text.subtle}>
        {t(`platformChanges.${platformChanges.length ? 'intro' : 'none'}`)}
      </p>
      {platformChanges.length > 0 && (
        <DatedList items={platformChanges}>
          {change => <PlatformChangeText change={change} />}
        </DatedList>
      )}
    </Panel>
  );
}

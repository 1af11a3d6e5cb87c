import type {
  IncidentChange,
  IncidentRecord,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { shortEntityName } from '../../util/names';
import { Badge } from '../common/Badge';
import { DatedList } from '../common/DatedList';
import { useTextStyles } from '../common/useTextStyles';

/** Who acknowledged or withdrew, whose acknowledgement that ended, and the comment. */
function Action({ change }: { change: IncidentChange }) {
  const t = useText();
  const text = useTextStyles();
  const { type, by, holder, comment } = change;
  if (!by) return null;
  const user = shortEntityName(by);
  const other = holder && holder !== by && shortEntityName(holder);
  const how = type === 'withdrawn' ? 'withdrawnFrom' : 'takenFrom';
  return (
    <bdi className={text.plain}>
      {other
        ? t(`changes.${how}`, { user, holder: other })
        : t('changes.by', { user })}{' '}
      {comment && <q>{comment}</q>}
    </bdi>
  );
}

/** What happened to an incident, newest first. */
export function ChangeList({
  incident,
  changes,
}: Pick<IncidentRecord, 'incident' | 'changes'>): JSX.Element {
  const t = useText();
  return (
    <DatedList items={[...changes].reverse()}>
      {change => {
        const { at, type, severity, title } = change;
        const merged =
          type === 'resolved' &&
          incident.mergedInto &&
          at === incident.resolvedAt;
        return (
          <>
            <strong>{t(`changes.${merged ? 'merged' : type}`)}</strong>{' '}
            {['opened', 'changed', 'reopened'].includes(type) ? (
              <>
                <Badge tone={severity} /> {title}
              </>
            ) : (
              <Action change={change} />
            )}
          </>
        );
      }}
    </DatedList>
  );
}

import { useText } from '../../hooks/useText';
import { Badge } from '../common/Badge';

/** How an incident ended. One that was merged into another is not over, so it is not green. */
export function EndedBadge({
  incident,
}: {
  incident: { mergedInto?: string | boolean };
}): JSX.Element {
  const t = useText();
  return incident.mergedInto ? (
    <Badge tone="info" label={t('changes.merged')} />
  ) : (
    <Badge tone="healthy" label={t('changes.resolved')} />
  );
}

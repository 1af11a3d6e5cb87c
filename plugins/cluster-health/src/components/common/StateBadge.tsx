import { Badge } from './Badge';
import { Tone } from './tones';

const TONES = new Map<string, Tone>([
  ['Succeeded', 'healthy'],
  ['Issued', 'healthy'],
  ['Held', 'healthy'],
  ['Failed', 'critical'],
  ['Looping', 'critical'],
  ['Denied', 'warning'],
  ['Expired', 'warning'],
  ['Unknown', 'unknown'],
]);

/** An object's state, in the cluster's own word. States on the way to another are only noted. */
export function StateBadge({
  state,
  label = state,
  stale,
}: {
  state: string;
  label?: string;
  stale: boolean;
}): JSX.Element {
  const tone = TONES.get(state) ?? 'info';
  return (
    <Badge
      tone={stale && tone === 'healthy' ? 'unknown' : tone}
      label={label}
    />
  );
}

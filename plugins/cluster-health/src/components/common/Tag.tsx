import Chip from '@material-ui/core/Chip';
import { Tone, useTones } from './tones';

const TONED = {
  color: 'var(--tone-text)',
  borderColor: 'var(--tone-text)',
};

/** A word that qualifies a status, with its meaning on hover. */
export function Tag({
  label,
  hint,
  tone,
}: {
  label: string;
  hint?: string;
  tone?: Tone;
}): JSX.Element {
  const tones = useTones();
  return (
    <Chip
      component="span"
      size="small"
      variant="outlined"
      className={tone && tones[tone]}
      style={{ margin: 0, ...(tone && TONED) }}
      label={label}
      title={hint}
    />
  );
}

import { makeStyles } from '@material-ui/core/styles';
import { useText } from '../../hooks/useText';
import { ToneIcon } from './ToneIcon';
import { Tone, useTones } from './tones';

const useStyles = makeStyles({
  badge: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: 4,
    flex: 'none',
    padding: '2px 8px 2px 5px',
    borderRadius: 12,
    fontSize: 13,
    fontWeight: 700,
    lineHeight: '20px',
    whiteSpace: 'nowrap',
    color: 'var(--tone-text)',
    background: 'var(--tone-tint)',
  },
});

/** A state as shape, word and colour. The word is by default the tone's name. */
export function Badge({
  tone,
  label,
}: {
  tone: Tone;
  label?: string;
}): JSX.Element {
  const t = useText();
  return (
    <span className={`${useStyles().badge} ${useTones()[tone]}`}>
      <ToneIcon tone={tone} />
      {label ?? t(`status.${tone}`)}
    </span>
  );
}

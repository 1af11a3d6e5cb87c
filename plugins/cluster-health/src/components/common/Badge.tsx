import Chip from '@material-ui/core/Chip';
import { makeStyles } from '@material-ui/core/styles';
import { useText } from '../../hooks/useText';
import { ToneIcon } from './ToneIcon';
import { Tone, useTones } from './tones';

const useStyles = makeStyles({
  root: {
    '&&': {
      margin: 0,
      paddingLeft: 5,
      fontSize: 13,
      color: 'var(--tone-text)',
      background: 'var(--tone-tint)',
    },
  },
  label: { '&&': { paddingLeft: 4, fontSize: 13, fontWeight: 700 } },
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
    <Chip
      component="span"
      size="small"
      className={useTones()[tone]}
      classes={useStyles()}
      icon={<ToneIcon tone={tone} />}
      label={label ?? t(`status.${tone}`)}
    />
  );
}

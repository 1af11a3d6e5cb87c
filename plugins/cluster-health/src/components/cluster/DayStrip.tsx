import { makeStyles } from '@material-ui/core/styles';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { MINUTE } from '../../util/durations';
import { HATCHED, useTones } from '../common/tones';

const SLOT = 30 * MINUTE;

/** Height tells the states apart without colour. */
const LOOKS = {
  c: { state: 'critical', tone: 'critical', height: '100%' },
  w: { state: 'warning', tone: 'warning', height: '62%' },
  h: { state: 'healthy', tone: 'healthy', height: '28%' },
  '-': { state: 'unobserved', tone: 'unknown', height: '40%' },
} as const;

type Letter = keyof typeof LOOKS;

const useStyles = makeStyles({
  strip: {
    display: 'flex',
    alignItems: 'flex-end',
    gap: 1,
    height: 16,
    minWidth: 96,
  },
  run: { flexBasis: 0, borderRadius: 1, background: 'var(--tone-mark)' },
});

/** The last 24 hours, oldest first, from the API's one letter for each half hour. */
export function DayStrip({ slots }: { slots: string }): JSX.Element {
  const classes = useStyles();
  const tones = useTones();
  const t = useText();
  const format = useTimeFormat();
  const letters = slots.replace(/[^cwh]/g, '-');
  // A flapping cluster repeats the same few stretches, and translating is the dearest part of a card.
  const described: Record<string, string> = {};
  const describe = (letter: Letter, count: number) =>
    (described[letter + count] ??= t(`strip.${LOOKS[letter].state}`, {
      duration: format.duration(count * SLOT),
    }));
  const totals = (Object.keys(LOOKS) as Letter[])
    .filter(letter => letters.includes(letter))
    .map(letter => describe(letter, letters.split(letter).length - 1));

  return (
    <div
      className={classes.strip}
      role="img"
      aria-label={`${t('strip.title')}: ${totals.join(', ')}`}
    >
      {letters.match(/(.)\1*/g)?.map((run, index) => {
        const letter = run[0] as Letter;
        const { tone, height } = LOOKS[letter];
        return (
          <span
            key={index}
            className={`${classes.run} ${tones[tone]}`}
            style={{
              flexGrow: run.length,
              height,
              background: letter === '-' ? HATCHED : undefined,
            }}
            title={describe(letter, run.length)}
          />
        );
      })}
    </div>
  );
}

import { makeStyles } from '@material-ui/core/styles';
import { useLiveQuery } from '../../hooks/useLiveQuery';
import { useText } from '../../hooks/useText';
import { useTimeFormat } from '../../hooks/useTimeFormat';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import { Row } from '../common/Row';
import { ToneIcon } from '../common/ToneIcon';
import { HATCHED, useTones } from '../common/tones';
import { useTextStyles } from '../common/useTextStyles';

const PARTS = [
  ['healthy', 'healthy'],
  ['warning', 'warning'],
  ['critical', 'critical'],
  ['unobserved', 'unknown'],
] as const;

const useStyles = makeStyles({
  bar: { display: 'flex', height: 14, borderRadius: 2, overflow: 'hidden' },
});

/** How the cluster spent the last 30 days. */
export function AvailabilityPanel({
  cluster,
}: {
  cluster: string;
}): JSX.Element {
  const t = useText();
  const text = useTextStyles();
  const classes = useStyles();
  const tones = useTones();
  const format = useTimeFormat();
  const query = useLiveQuery('getAvailability', cluster);
  const { from = '', to = '' } = query.data ?? {};
  return (
    <Panel
      title={t('availability.title')}
      aside={
        from && (
          <span className={text.subtle}>
            {t('availability.period', {
              duration: format.duration(Date.parse(to) - Date.parse(from)),
            })}
          </span>
        )
      }
    >
      <Loaded nested query={query} missing={t('missing.cluster')}>
        {({ shares }) => (
          <>
            <div className={classes.bar} aria-hidden>
              {PARTS.map(([part, tone]) => (
                <div
                  key={part}
                  className={tones[tone]}
                  style={{
                    width: `${100 * shares[part]}%`,
                    background:
                      part === 'unobserved' ? HATCHED : 'var(--tone-mark)',
                  }}
                />
              ))}
            </div>
            <Row gap={20}>
              {PARTS.map(([part, tone]) => {
                // Never 100% healthy after any trouble, however short.
                const round = part === 'healthy' ? Math.floor : Math.ceil;
                const percent =
                  round(Number((10_000 * shares[part]).toFixed(6))) / 100;
                return (
                  <span key={part}>
                    <ToneIcon tone={tone} />{' '}
                    {t(`availability.${part}`, { percent: String(percent) })}
                  </span>
                );
              })}
            </Row>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

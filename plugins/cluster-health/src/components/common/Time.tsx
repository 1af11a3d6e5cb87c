import { useNow } from '../../hooks/useNow';
import { useTimeFormat } from '../../hooks/useTimeFormat';

interface TimeProps {
  at: string | number | undefined;
  /** Shows the clock time, for lists where order and seconds matter. */
  clock?: boolean;
}

/** A relative time, with the exact one on hover. */
export function Time({ at, clock }: TimeProps): JSX.Element | null {
  const now = useNow();
  const format = useTimeFormat();
  const date = new Date(at ?? NaN);
  const time = date.getTime();
  if (Number.isNaN(time)) return null;
  return (
    <time
      dateTime={date.toISOString()}
      title={format.exact(time)}
      style={{ whiteSpace: 'nowrap' }}
    >
      {clock ? format.brief(time, now) : format.relative(time - now)}
    </time>
  );
}

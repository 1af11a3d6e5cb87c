import { Check } from '../core/Check';
import { ClusterView } from '../core/ClusterView';
import { Ending, ExpirySource } from '../core/ExpirySource';
import { Finding } from '../core/Finding';
import { ObjectRef } from '../core/refs';
import { formatMoment } from '../core/time';

export interface Renewable extends Ending {
  object: ObjectRef;
  overdueAt: number;
  /** Follows "From then on". */
  effect: string;
  /** What to lay over its warning, or `false` where another check speaks. */
  refine(
    isOver: boolean,
  ): (Partial<Finding> & Pick<Finding, 'evidence'>) | false;
}

interface ExpiryRule extends Pick<Check, 'id' | 'finds' | 'graceSeconds'> {
  list(state: ClusterView): Renewable[];
}

function findingOf(renewable: Renewable, now: number): Finding[] {
  const { what, object, notAfter, overdueAt, effect, values } = renewable;
  const isOver = now > notAfter;
  const refined = overdueAt <= now && renewable.refine(isOver);
  if (!refined) return [];
  const title = `${what} ${isOver ? 'expired' : 'expires'} at ${formatMoment(notAfter)}`;
  return [
    {
      object,
      severity: 'warning',
      title,
      explanation: `${title}, and nothing has renewed it. From then on ${effect}.`,
      since: overdueAt,
      role: isOver ? undefined : 'symptom',
      values,
      ...refined,
    },
  ];
}

/** One list for the outlook and for a check, so that what is overdue there shows in the status. */
export function expiryCheck({
  list,
  ...check
}: ExpiryRule): Check & ExpirySource {
  return {
    ...check,
    subject: 'certificates',
    foresees: true,
    runbook: check.id,
    list: state => state.memo(list),
    run: state => state.memo(list).flatMap(each => findingOf(each, state.now)),
  };
}

import { ClusterView } from '../core/ClusterView';
import { Finding } from '../core/Finding';
import { changedAt, conditionsOf, createdAt } from '../core/objects';
import { ObjectRef } from '../core/refs';
import { latest, SECOND } from '../core/time';
import { needsOf } from '../model/needsOf';

/** A try that was under way at the repair may still fail. */
const IN_FLIGHT = 30 * SECOND;

/** When an object last became ready. One that cannot say so has been there since it was made. */
function wellSince(
  state: ClusterView,
  { group, kind, namespace, name }: ObjectRef,
) {
  const known = state.registry.inGroup(kind, group ?? '');
  const object = known && state.peek(known, name, namespace).object;
  if (!object) return undefined;
  const condition = conditionsOf(object).find(
    ({ type }) => type === 'Ready' || type === 'Available',
  );
  if (!condition) return createdAt(object);
  return condition.status === 'True' ? changedAt(condition) : undefined;
}

/**
 * Whether a finding that nothing explains is only what a repaired fault left behind: something
 * that it depends on has become well since its error was last reported. The next report brings it back.
 *
 * @param causeEndedAt - when a watch saw the end of the fault that explained it
 */
export function isRepaired(
  state: ClusterView,
  finding: Finding,
  causeEndedAt?: number,
): boolean {
  const { error, dependsOn = [] } = finding;
  if (!error) return false;
  const causes = [...dependsOn, ...(error.suspects ?? [])];
  const repairedAt = latest([
    causeEndedAt,
    ...[
      ...causes,
      ...causes.flatMap(state.memo(needsOf)).filter(isShared),
    ].flatMap(object => [
      wellSince(state, object),
      ...state.registry.packs.map(pack =>
        pack.repairedAt?.(state, object, error.text),
      ),
    ]),
  ]);
  if (repairedAt === undefined) return false;
  return (error.at ?? Infinity) <= repairedAt + IN_FLIGHT;
}

/** A workload's own pods come and go, whatever is wrong with it. */
function isShared({ namespace }: ObjectRef): boolean {
  return namespace === undefined;
}

import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct, groupsOf, uniqueBy } from '../../core/collections';
import { canRaise, Finding } from '../../core/Finding';
import { kindId } from '../../core/Kind';
import { listed, quote } from '../../core/prose';
import { Reach } from '../../core/Reach';
import { describeRef, isCoreKind, ObjectRef, refKey } from '../../core/refs';
import { bySince, HOUR } from '../../core/time';
import { mentionedIn } from '../../model/mentionedIn';
import { countTenants, SEVERAL_TENANTS } from '../../model/tenants';
import { errorShape, isOrdinaryError } from '../../model/errorShape';
import { reporterOf, reportingController } from './reportingController';
import { bySharedDependency, Sharing } from './sharedDependency';

/** One word tells too little to be the same fault. */
const TELLING = /\S \S/;
/** A policy at work refuses one tenant today and another next week. A broken one refuses them together. */
const DENIAL = /denied (the )?request/;

function likenessOf(state: ClusterView, finding: Finding): string | undefined {
  const { error, object } = finding;
  if (!error?.text || isOrdinaryError(error.text)) return undefined;
  const shape = errorShape(error.text, [object.namespace, object.name]);
  // Two webhooks that fail in the same way are two faults, whoever calls them.
  const [mentioned] = mentionedIn(state, error.text);
  if (mentioned && !mentioned.namespace) return refKey(mentioned);
  return TELLING.test(shape) ? `${reporterOf(finding)}|${shape}` : undefined;
}

function reachOf(shared: ObjectRef): Reach | undefined {
  if (shared.name === '*') return undefined;
  return isCoreKind(shared, 'Node')
    ? { nodes: [shared.name] }
    : { usersOf: shared };
}

function* sharedFault(
  state: ClusterView,
  { shared, victims }: Sharing,
): Iterable<Finding> {
  const tenants = countTenants(victims);
  if (tenants < SEVERAL_TENANTS || !victims.some(canRaise)) return;
  const leaders = uniqueBy(victims, each => each.object.namespace);
  const [first] = victims;
  // Until then it was the trouble of a tenant or two.
  const { since } = leaders[SEVERAL_TENANTS - 1];
  const together = (since ?? 0) - (first.since ?? 0) <= HOUR;
  if (DENIAL.test(first.error?.text ?? '') && !together) return;

  const controller = reportingController(state, victims);
  const object = shared ?? controller;
  const objects = uniqueBy(
    victims.map(each => each.object),
    refKey,
  );
  const kinds = listed(distinct(objects.map(each => each.kind)).sort(), 2);
  const blamed =
    object.name === '*'
      ? `the ${object.kind.toLowerCase()}s`
      : describeRef(object);
  yield {
    object,
    severity: 'warning',
    title: `${objects.length} objects (${kinds}) in ${tenants} namespaces fail alike: they share ${blamed}`,
    effect: `${objects.length} objects in ${tenants} namespaces fail alike`,
    explanation: `The same error is on ${objects.length} objects of ${tenants} tenants, so it lies with what they share: ${blamed}${shared ? '' : ', which reports it'}. ${describeRef(first.object)} has: ${quote(first.error?.text, 400)}`,
    evidence: leaders.slice(0, 10).flatMap(each => each.evidence.slice(0, 1)),
    since,
    dependsOn: [object, controller],
    explains: objects,
    reach: reachOf(object),
    values: {
      victimKind: kindId(first.object).toLowerCase(),
      victimNamespace: first.object.namespace,
      victim: first.object.name,
    },
  };
}

export const sharedError: Check = {
  id: 'shared-error',
  acceptsRows: true,
  subject: 'workloads',
  finds:
    "Warning. Objects in three or more namespaces have the same error, which is not a tenant's ordinary mistake, and nothing else explains it.",
  graceSeconds: 900,
  run: () => [],
  explain(state, unexplained) {
    const alike = Map.groupBy(unexplained.toSorted(bySince(state.now)), each =>
      likenessOf(state, each),
    );
    alike.delete(undefined);
    const sharings = [...alike.values()]
      .filter(findings => countTenants(findings) >= SEVERAL_TENANTS)
      .flatMap(findings => bySharedDependency(state, findings))
      .filter(({ victims }) => countTenants(victims) >= SEVERAL_TENANTS);
    // One fault may be worded in several ways.
    return groupsOf(sharings, ({ shared, victims }) =>
      refKey(shared ?? reportingController(state, victims)),
    ).flatMap(same => [
      ...sharedFault(state, {
        shared: same[0].shared,
        victims: same.flatMap(each => each.victims).sort(bySince(state.now)),
      }),
    ]);
  },
};

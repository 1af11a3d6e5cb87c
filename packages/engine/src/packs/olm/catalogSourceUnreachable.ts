import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { changedAt, conditionOf, createdAt } from '../../core/objects';
import { quote, sentences } from '../../core/prose';
import { fullName, refKey, refOf } from '../../core/refs';
import {
  earliest,
  isWithin,
  latest,
  MINUTE,
  SECOND,
  timeOf,
} from '../../core/time';
import { clusterDnsIfDown } from '../../model/dnsServices';
import { mentionedIn } from '../../model/mentionedIn';
import { nodesIfAllDown } from '../../model/nodeOutage';
import { isReady, workloadNameOfPod } from '../../model/ownership';
import { troubleOf } from '../../model/podTrouble';
import { unreadPods } from '../../model/unreadPods';
import { firstSeen } from '../../model/warnings';
import { servingPods } from './catalogs';
import { CatalogSource, Subscription } from './kinds';
import { resolutionWarnings } from './resolutionFailure';

const GRACE_SECONDS = 600;

function isUnreachable(state: ClusterView, catalog: CatalogSource): boolean {
  const { reason, connectionState } = catalog.status;
  const connection = connectionState.lastObservedState;
  if (!connection) return Boolean(reason);
  // gRPC lets an unused connection go IDLE, which is no fault.
  if (connection !== 'READY' && connection !== 'IDLE') return true;
  // While OLM cannot create the pod, it leaves the connection's state as it was.
  return (
    reason === 'RegistryServerError' &&
    !servingPods(state, catalog.metadata).some(isReady)
  );
}

/** When resolution first failed on each catalog, by its `refKey`. */
function firstComplaints(state: ClusterView): Map<string, number | undefined> {
  const first = new Map<string, number | undefined>();
  for (const subscription of state.known(Subscription)) {
    const failed = conditionOf(subscription, 'ResolutionFailed', 'True');
    const { metadata, status } = subscription;
    for (const object of mentionedIn(state, failed?.message)) {
      const warnings = resolutionWarnings(state, metadata.namespace).filter(
        each => each.message?.includes(object.name),
      );
      const times = [timeOf(status.lastUpdated), firstSeen(warnings)];
      first.set(
        refKey(object),
        earliest([first.get(refKey(object)), ...times]),
      );
    }
  }
  return first;
}

/**
 * `lastConnect` moves whenever any catalog changes state, so a recent one does
 * not show that an outage is young. Only a new catalog or a starting pod does.
 */
function downSince(
  state: ClusterView,
  catalog: CatalogSource,
): number | undefined {
  const { lastConnect, lastObservedState } = catalog.status.connectionState;
  const pods = servingPods(state, catalog.metadata);
  const troubles = pods.flatMap(pod => troubleOf(state, pod) ?? []);
  const proven = earliest([
    timeOf(lastConnect),
    state.memo(firstComplaints).get(refKey(refOf(catalog))),
    ...troubles.map(each => each.since),
  ]);
  const since = latest([proven, createdAt(catalog)]);
  const isYoung = (time?: number) =>
    isWithin(time, GRACE_SECONDS * SECOND, state.now);
  const starting =
    troubles.length > 0 ||
    isYoung(createdAt(catalog)) ||
    pods.some(pod => isYoung(changedAt(conditionOf(pod, 'Ready'))));
  // A sound catalog reconnects now and then, within seconds.
  const failing =
    lastObservedState === 'TRANSIENT_FAILURE' ||
    (lastObservedState === 'CONNECTING' && !isWithin(since, MINUTE, state.now));
  return failing && !starting && isYoung(since) ? undefined : since;
}

function unreachable(state: ClusterView, catalog: CatalogSource): Finding {
  const { metadata, status } = catalog;
  const { address, lastObservedState } = status.connectionState;
  const name = fullName(metadata);
  const pods = servingPods(state, catalog.metadata);
  const observed = lastObservedState
    ? `Its connection to ${address} is in ${lastObservedState}.`
    : undefined;
  const complaint =
    status.reason && `${status.reason}: ${quote(status.message, 360)}`;
  return {
    object: refOf(catalog),
    severity: 'warning',
    title: `CatalogSource ${name} cannot be reached`,
    effect: `catalog ${metadata.name} cannot be reached`,
    explanation: sentences(
      `OLM cannot read CatalogSource ${name}.`,
      observed,
      complaint,
      pods.some(isReady) &&
        'Its pod is ready, so suspect cluster DNS or the network between them.',
      'Installs and upgrades fail in every namespace that can see this catalog.',
    ),
    evidence: [evidence(catalog, sentences(observed, complaint))],
    since: downSince(state, catalog),
    onset: 'or-earlier',
    meanwhile: `CatalogSource ${name} ${lastObservedState === 'TRANSIENT_FAILURE' ? 'does not answer' : 'is connecting'}.`,
    dependsOn: [
      ...mentionedIn(state, status.message),
      ...pods.map(refOf),
      ...unreadPods(state, metadata.namespace, `${metadata.name}-`).filter(
        pod => workloadNameOfPod(pod.name) === metadata.name,
      ),
      ...clusterDnsIfDown(state).map(refOf),
      ...nodesIfAllDown(state),
    ],
  };
}

export const catalogSourceUnreachable: Check = {
  id: 'catalogsource-unreachable',
  acceptsRows: true,
  subject: 'operators',
  finds:
    'Warning. A catalog is neither READY nor IDLE, or its pod cannot be created.',
  graceSeconds: GRACE_SECONDS,
  run: state =>
    state
      .known(CatalogSource)
      .filter(catalog => isUnreachable(state, catalog))
      .map(catalog => unreachable(state, catalog)),
};

import { ClusterView } from '../../state/ClusterView';
import { ObjectOf } from '../../state/kinds';
import { createdAt } from '../../state/objects';
import { fullName, refOf } from '../../state/refs';
import { quote, sentences } from '../../util/prose';
import { earliest, latest, timeOf } from '../../util/time';
import { Check, Finding } from '../Check';
import { clusterDnsIfDown } from '../clusterDns';
import { evidence } from '../evidence';
import { mentionedIn } from '../mentionedIn';
import { isReady } from '../workloads/ownership';
import { troubleOf } from '../workloads/podTrouble';

type Catalog = ObjectOf<'CatalogSource'>;

/** gRPC lets an unused connection go IDLE, which is no fault. */
function isUnreachable({ status }: Catalog): boolean {
  const connection = status.connectionState.lastObservedState;
  return connection
    ? connection !== 'READY' && connection !== 'IDLE'
    : Boolean(status.reason);
}

function unreachable(
  state: ClusterView,
  catalog: Catalog,
  now: number,
): Finding {
  const { metadata, status } = catalog;
  const { address, lastConnect, lastObservedState } = status.connectionState;
  const name = fullName(metadata);
  const pods = state.list('Pod', {
    namespace: metadata.namespace,
    labels: { 'olm.catalogSource': metadata.name },
  }).items;
  const observed = lastObservedState
    ? `Its connection to ${address} is in ${lastObservedState}.`
    : undefined;
  const complaint =
    status.reason && `${status.reason}: ${quote(status.message, 360)}`;
  // `lastConnect` moves whenever any catalog changes state, so the pod may know of an earlier start.
  const since = earliest([
    timeOf(lastConnect),
    ...pods.map(pod => troubleOf(state, pod, now)?.since),
  ]);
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
    evidence: [evidence(refOf(catalog), sentences(observed, complaint))],
    since:
      since === undefined
        ? createdAt(catalog)
        : latest([since, createdAt(catalog)]),
    roughSince: true,
    meanwhile: `CatalogSource ${name} is connecting.`,
    dependsOn: [
      ...mentionedIn(state, status.message),
      ...pods.map(refOf),
      ...clusterDnsIfDown(state),
    ],
  };
}

export const catalogSourceUnreachable: Check = {
  id: 'catalogsource-unreachable',
  subject: 'operators',
  graceSeconds: 600,
  run: (state, now) =>
    state
      .known('CatalogSource')
      .filter(isUnreachable)
      .map(catalog => unreachable(state, catalog, now)),
};

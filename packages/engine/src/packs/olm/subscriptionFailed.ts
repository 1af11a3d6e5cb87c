import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { conditionEvidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { conditionOf, createdAt } from '../../core/objects';
import { quote } from '../../core/prose';
import {
  describeRef,
  fullName,
  ObjectRef,
  ref,
  refOf,
  refsOf,
} from '../../core/refs';
import { earliest, timeOf } from '../../core/time';
import { Namespace } from '../../model/kinds/core';
import { Deployment } from '../../model/kinds/workloads';
import { mentionedIn } from '../../model/mentionedIn';
import { firstSeen } from '../../model/warnings';
import { catalogOf, servingPods, sharedCatalog } from './catalogs';
import { CatalogSource, ClusterServiceVersion, Subscription } from './kinds';
import {
  ResolutionFailure,
  resolutionFailure,
  resolutionWarnings,
} from './resolutionFailure';

type Culprit = Omit<Finding, 'severity' | 'evidence'>;

const EFFECT = 'No operator in that namespace can be installed or upgraded.';

const UPGRADE_SECONDS = 1800;

function unseenCatalog(
  state: ClusterView,
  subscription: Subscription,
): Culprit {
  const catalog = catalogOf(subscription);
  const { namespace, name } = subscription.metadata;
  const namesakes = state
    .known(CatalogSource)
    .filter(each => each.metadata.name === catalog.name);
  const exists = namesakes.some(
    each => each.metadata.namespace === catalog.namespace,
  );
  const elsewhere = namesakes.length
    ? `, though one of that name is in ${namesakes[0].metadata.namespace}`
    : '';
  const why = exists
    ? `is in neither ${namespace} nor the global catalog namespace, so OLM cannot see it from there`
    : `does not exist${elsewhere}`;
  const users = state
    .known(Subscription)
    .filter(each => fullName(catalogOf(each)) === fullName(catalog));
  return {
    // A catalog that several Subscriptions miss was removed; one that a single one misses is mistyped.
    object: !exists && users.length > 1 ? catalog : refOf(subscription),
    alike: exists ? undefined : sharedCatalog(catalog),
    title: `Subscription ${namespace}/${name} cannot find its catalog ${fullName(catalog)}`,
    explanation: `Subscription ${namespace}/${name} names ${describeRef(catalog)}, which ${why}. ${EFFECT}`,
  };
}

/** The new CSV's own findings say whether the upgrade is well, unless CSVs were not read. */
function upgrade(
  state: ClusterView,
  subscription: Subscription,
  csv: string,
): Culprit {
  const { namespace } = subscription.metadata;
  const title = `Subscription ${fullName(subscription.metadata)} waits for the upgrade to ${csv}`;
  return {
    object: refOf(subscription),
    title,
    explanation: `${title}. Until that CSV succeeds, OLM calls the one that it replaces unreferenced; deleting that repairs nothing. ${EFFECT}`,
    effect: undefined,
    graceSeconds: UPGRADE_SECONDS,
    role:
      state.get(ClusterServiceVersion, csv, namespace).state === 'found'
        ? 'contributing'
        : undefined,
    dependsOn: [
      ref(ClusterServiceVersion, csv, namespace),
      ...state
        .known(Deployment, namespace)
        .filter(each => each.metadata.labels['olm.owner'] === csv)
        .map(refOf),
    ],
  };
}

/** OLM resolves a namespace as a whole and puts the same error on every Subscription there. */
function culpritOf(
  state: ClusterView,
  subscriptions: Subscription[],
  { condition, leftOver, upgradingTo }: ResolutionFailure,
): Culprit {
  const { message = '', reason } = condition;
  const { namespace } = subscriptions[0].metadata;
  const named =
    /referenced by subscription ([\w.-]*\w)|subscription ([\w.-]+) (?:requires|exists)/
      .exec(message)
      ?.slice(1)
      .find(Boolean);
  const subscription =
    subscriptions.find(each => each.metadata.name === named) ??
    subscriptions.find(each => !each.status.installedCSV) ??
    subscriptions[0];
  const unreadable = mentionedIn(state, message);
  if (upgradingTo) return upgrade(state, subscription, upgradingTo);
  if (leftOver) {
    return {
      object: ref(ClusterServiceVersion, leftOver, namespace),
      title: `Left-over CSV ${namespace}/${leftOver} blocks Subscription ${subscription.metadata.name}`,
      explanation: `CSV ${leftOver} belongs to no Subscription. OLM does not adopt it, and it conflicts with what Subscription ${subscription.metadata.name} would install in ${namespace} (${reason}). ${EFFECT}`,
    };
  }
  const own = catalogOf(subscription);
  const health = conditionOf(subscription, 'CatalogSourcesUnhealthy', 'True');
  const missing =
    health?.message?.includes('missing') ||
    state.get(CatalogSource, own.name, own.namespace).state === 'missing';
  if (!unreadable.length && missing) return unseenCatalog(state, subscription);
  const catalog = unreadable.find(each => each.kind === 'CatalogSource');
  return {
    object: refOf(subscription),
    alike: catalog && sharedCatalog(catalog),
    title: `Subscription ${fullName(subscription.metadata)} cannot be resolved`,
    explanation: `OLM cannot resolve Subscription ${fullName(subscription.metadata)} (${reason}): ${quote(message, 440)} ${EFFECT}`,
    dependsOn: refsOf(
      unreadable,
      catalog && servingPods(state, catalog),
      /no operators found/.test(message) && own,
    ),
  };
}

/** A left-over CSV can be adopted by a Subscription that has installed nothing. */
function adoptionValues(
  culprit: ObjectRef,
  subscriptions: Subscription[],
): Finding['values'] {
  const idle = subscriptions.filter(each => !each.status.installedCSV);
  if (culprit.kind !== 'ClusterServiceVersion' || !idle.length)
    return { case: 'other' };
  return {
    case: 'left-over',
    adopter: idle.length === 1 ? idle[0].metadata.name : undefined,
  };
}

export const subscriptionFailed: Check = {
  id: 'subscription-failed',
  acceptsRows: true,
  subject: 'operators',
  finds:
    'Warning. Resolution fails in a namespace. Blames the Subscription, left-over CSV or catalog that the error names.',
  graceSeconds: 600,
  *run(state) {
    const failed = state
      .known(Subscription)
      .filter(each => resolutionFailure(state, each));
    const groups = Map.groupBy(failed, each => each.metadata.namespace ?? '');
    for (const [namespace, subscriptions] of groups) {
      const [first] = subscriptions;
      const failure = resolutionFailure(state, first);
      if (!failure) continue;
      const culprit = culpritOf(state, subscriptions, failure);
      const own =
        subscriptions.find(
          each => each.metadata.name === culprit.object.name,
        ) ?? first;
      yield {
        identity: namespace,
        severity: 'warning',
        effect: 'operators cannot be installed or upgraded',
        ...culprit,
        evidence: [conditionEvidence(own, failure.condition)],
        // The condition has no time of its own.
        since: earliest([
          own.status.installedCSV ? undefined : createdAt(own),
          firstSeen(resolutionWarnings(state, namespace)),
          ...subscriptions.map(each => timeOf(each.status.lastUpdated)),
        ]),
        onset: 'or-earlier',
        alsoAbout: [...subscriptions.map(refOf), ref(Namespace, namespace)],
        values: {
          namespace,
          subscription: own.metadata.name,
          package: own.spec.name,
          ...adoptionValues(culprit.object, subscriptions),
        },
      };
    }
  },
};

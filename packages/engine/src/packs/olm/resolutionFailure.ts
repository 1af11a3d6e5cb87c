import { ClusterView } from '../../core/ClusterView';
import { Condition } from '../../core/metadata';
import { conditionOf } from '../../core/objects';
import { ref } from '../../core/refs';
import { timeOf } from '../../core/time';
import { Event, Namespace } from '../../model/kinds/core';
import { mentionedIn } from '../../model/mentionedIn';
import { lastSeen, warningsAbout } from '../../model/warnings';
import { CatalogSource, ClusterServiceVersion, Subscription } from './kinds';
import { UNREFERENCED } from './resolutionMessages';

export interface ResolutionFailure {
  condition: Condition;
  /** The CSV that belongs to no Subscription, nor is being replaced by one that does. */
  leftOver?: string;
  /** The CSV being upgraded to. OLM cannot resolve a namespace while two versions coexist. */
  upgradingTo?: string;
}

export function resolutionWarnings(
  state: ClusterView,
  namespace = '',
): Event[] {
  return warningsAbout(state, ref(Namespace, namespace), /^ResolutionFailed$/);
}

/** The end of the chain of CSVs that replace `csv`. */
function newestOf(
  state: ClusterView,
  csv: ClusterServiceVersion,
): ClusterServiceVersion {
  const neighbours = state.known(ClusterServiceVersion, csv.metadata.namespace);
  const chain = new Set([csv]);
  for (const { metadata } of chain) {
    const next = neighbours.find(each => each.spec.replaces === metadata.name);
    if (next) chain.add(next);
  }
  return [...chain][chain.size - 1];
}

/** What it means that OLM calls CSV `name` unreferenced; nothing, if that is no longer so. */
function meaningOfUnreferenced(
  state: ClusterView,
  namespace: string | undefined,
  name: string,
  message: string,
): Omit<ResolutionFailure, 'condition'> | undefined {
  const csv = state.get(ClusterServiceVersion, name, namespace);
  if (csv.state === 'missing') return undefined;
  if (!csv.object) {
    const [, upgradingTo] =
      /subscription \S+ requires @existing\/[^/]*\/\/([^\s,]+)/.exec(message) ??
      [];
    return upgradingTo ? { upgradingTo } : { leftOver: name };
  }
  const newest = newestOf(state, csv.object).metadata.name;
  const subscribed = state
    .known(Subscription, namespace)
    .some(({ status }) =>
      [status.installedCSV, newest !== name && status.currentCSV].includes(
        newest,
      ),
    );
  if (!subscribed) return { leftOver: newest };
  return newest === name ? undefined : { upgradingTo: newest };
}

/** Whether each catalog that refused OLM's connection has answered, or been deleted, since. */
function hasReconnected(
  state: ClusterView,
  namespace: string | undefined,
  message: string,
): boolean {
  const catalogs = mentionedIn(state, message)
    .filter(each => each.kind === 'CatalogSource')
    .map(each => state.get(CatalogSource, each.name, each.namespace));
  if (!catalogs.length || !message.includes('code = Unavailable')) return false;
  const [warning] = resolutionWarnings(state, namespace);
  const failedAt = (warning && lastSeen(warning)) ?? 0;
  return catalogs.every(({ state: presence, object }) => {
    const connection = object?.status.connectionState;
    return (
      presence === 'missing' ||
      (connection?.lastObservedState === 'READY' &&
        (timeOf(connection.lastConnect) ?? 0) >= failedAt)
    );
  });
}

/** A Subscription's `ResolutionFailed`, if it still holds: OLM clears it only when it next resolves. */
export function resolutionFailure(
  state: ClusterView,
  subscription: Subscription,
): ResolutionFailure | undefined {
  const condition = conditionOf(subscription, 'ResolutionFailed', 'True');
  const { namespace } = subscription.metadata;
  const message = condition?.message ?? '';
  if (!condition || hasReconnected(state, namespace, message)) return undefined;
  const name = UNREFERENCED.exec(message)?.[1];
  if (!name) return { condition };
  const meaning = meaningOfUnreferenced(state, namespace, name, message);
  return meaning && { condition, ...meaning };
}

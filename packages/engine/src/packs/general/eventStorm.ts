import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { Finding } from '../../core/Finding';
import { quote } from '../../core/prose';
import { describeRef, ref, refKey } from '../../core/refs';
import { Namespace } from '../../model/kinds/core';
import { allWarnings, involvedRef, isRunning } from '../../model/warnings';
import {
  runningSeries,
  toSeries,
  WarningSeries,
} from '../../model/warningSeries';
import { isOver } from './isOver';
import { seriesFinding } from './seriesFinding';

/** A crash loop's BackOff comes about 4 times a minute, a failing probe's warning about 6. */
const STORM = { count: 1000, perMinute: 30, separateEvents: 300 };

export function isStorm({ count, perMinute }: WarningSeries): boolean {
  return count >= STORM.count && perMinute >= STORM.perMinute;
}

/** Hundreds of separate Events with one reason in one namespace. Many pods with one each are no storm. */
function* stormsOfMany(state: ClusterView): Iterable<Finding> {
  const running = state
    .memo(allWarnings)
    .filter(
      event =>
        event.involvedObject.kind !== 'Pod' && isRunning(event, state.now),
    );
  const groups = Map.groupBy(
    running,
    event => `${event.metadata.namespace}|${event.reason}`,
  );
  for (const [identity, events] of groups) {
    if (events.length < STORM.separateEvents) continue;
    const series = toSeries(state, events);
    const namespace = events[0].metadata.namespace ?? 'default';
    const objects = new Set(
      events.map(event => refKey(involvedRef(state, event))),
    );
    yield {
      ...seriesFinding(state, series),
      identity,
      object: objects.size === 1 ? series.object : ref(Namespace, namespace),
      onset: 'or-earlier',
      severity: 'warning',
      title: `Storm of ${series.reason} warnings in namespace ${namespace}`,
      explanation: `${events.length} separate ${series.reason} Events are current in ${namespace}, and each is an object in etcd. The newest, about ${describeRef(series.object)}: ${quote(events[0].message)}`,
      values: { reason: series.reason, namespace },
    };
  }
}

export const eventStorm: Check = {
  id: 'event-storm',
  acceptsRows: true,
  subject: 'events',
  finds:
    "Warning, even in a tenant's namespace. Events of one kind come in a flood.",
  graceSeconds: 300,
  *run(state) {
    for (const series of state.memo(runningSeries)) {
      if (!isStorm(series) || isOver(state, series)) continue;
      const finding = seriesFinding(state, series);
      yield {
        ...finding,
        severity: 'warning',
        title: `Storm of ${series.reason} warnings about ${describeRef(series.object)}`,
        explanation: `${finding.explanation} The writer is retrying without backing off, which loads the API server and etcd.`,
      };
    }
    yield* stormsOfMany(state);
  },
};

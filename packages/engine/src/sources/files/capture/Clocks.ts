import { Kind } from '../../../core/Kind';
import { fields, listOf, text } from '../../../core/shape';
import { latest, timeOf } from '../../../core/time';
import { Node } from '../../../model/kinds/core';

const changes = { lastTransitionTime: text, lastUpdateTime: text };
const run = fields({ startedAt: text, finishedAt: text });
const runs = fields({ running: run, terminated: run });

/** Only what has happened: no expiry date, and no `deletionTimestamp`, which is a deadline. */
const dates = fields({
  metadata: fields({
    creationTimestamp: text,
    name: text,
    managedFields: listOf(fields({ time: text })),
  }),
  spec: fields({ nodeName: text, renewTime: text }),
  status: fields({
    ...changes,
    conditions: listOf(fields({ ...changes, lastHeartbeatTime: text })),
    containerStatuses: listOf(fields({ state: runs, lastState: runs })),
  }),
  source: fields({ host: text }),
  series: fields({ lastObservedTime: text }),
  lastTimestamp: text,
  deprecatedLastTimestamp: text,
  eventTime: text,
  reportingInstance: text,
});

function newestOf(timestamps: (string | undefined)[]): number {
  return latest(timestamps.map(each => (each ? timeOf(each) : 0))) ?? 0;
}

function advance(times: Map<string, number>, node: string, at: number): void {
  // The clone lets go of the text that the name was sliced from.
  if (at > (times.get(node) ?? 0)) times.set(structuredClone(node), at);
}

/** The newest times in some objects, noted before trimming drops them. Leases keep their own. */
export class Clocks {
  /** By the node whose clock gave it. The empty name is the control plane's. */
  readonly newest = new Map<string, number>();
  readonly heartbeats = new Map<string, number>();

  /** Returns when the object last changed, as far as it says. */
  note(kind: Kind, raw: unknown): number {
    const { metadata, spec, status, source, series, ...event } = dates(raw);
    const stamped = newestOf([
      metadata.creationTimestamp,
      ...metadata.managedFields.map(each => each.time),
    ]);
    const heartbeat = newestOf(
      status.conditions.map(each => each.lastHeartbeatTime),
    );
    const changed = newestOf([
      series.lastObservedTime,
      event.lastTimestamp ?? event.deprecatedLastTimestamp ?? event.eventTime,
      ...[status, ...status.conditions].flatMap(each => [
        each.lastTransitionTime,
        each.lastUpdateTime,
      ]),
      ...status.containerStatuses.flatMap(({ state, lastState }) => [
        state.running.startedAt,
        state.terminated.finishedAt,
        lastState.terminated.finishedAt,
      ]),
    ]);
    const writers: Record<string, string | undefined> = {
      Node: metadata.name,
      Pod: spec.nodeName,
      Event: source.host || event.reportingInstance || 'a controller',
    };
    const node = writers[kind.id] ?? '';
    advance(this.newest, '', stamped);
    advance(this.newest, node, Math.max(changed, heartbeat));
    if (kind === Node) advance(this.heartbeats, node, heartbeat);
    return Math.max(stamped, changed, heartbeat, timeOf(spec.renewTime) ?? 0);
  }
}

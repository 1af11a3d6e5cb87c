import { Kind } from '../../../state/kinds';
import { fields, listOf, text } from '../../../state/shapes/shape';
import { latest, timeOf } from '../../../util/time';

/** A moment that had passed when the capture was taken, if its writer's clock was right. */
export interface DateSign {
  at: number;
  /** The node whose clock gave it; unset for the control plane's. */
  node?: string;
  /** From an Event or a CSR. Clusters soon delete those, so they are never left over from another time. */
  isFleeting: boolean;
  /** The API server stamps creations and writes itself. */
  isByServer: boolean;
}

const KEPT = 500;

/** Only dates that lie in the past by their meaning: no expiry, and no `deletionTimestamp`. */
const dates = fields({
  metadata: fields({
    creationTimestamp: text,
    name: text,
    managedFields: listOf(fields({ time: text })),
  }),
  spec: fields({ nodeName: text, renewTime: text }),
  status: fields({
    lastUpdateTime: text,
    lastTransitionTime: text,
    conditions: listOf(
      fields({
        lastHeartbeatTime: text,
        lastTransitionTime: text,
        lastUpdateTime: text,
      }),
    ),
  }),
  source: fields({ host: text }),
  series: fields({ lastObservedTime: text }),
  lastTimestamp: text,
  deprecatedLastTimestamp: text,
  eventTime: text,
  reportingInstance: text,
});

function newestOf(timestamps: (string | undefined)[]): number | undefined {
  return latest(timestamps.map(each => (each ? timeOf(each) : undefined)));
}

/** Collects what objects say of the time, before trimming drops it. */
export class TimeSigns {
  readonly heartbeats = new Map<string, number>();
  /** The newest few hundred. */
  readonly dates: DateSign[] = [];
  private floor = 0;

  /** Returns when the object last changed, as far as it says. */
  note(kind: Kind, raw: unknown): number {
    const { metadata, spec, status, source, series, ...event } = dates(raw);
    const stamped = newestOf([
      metadata.creationTimestamp,
      ...metadata.managedFields.map(each => each.time),
    ]);
    const changed = newestOf([
      series.lastObservedTime,
      event.lastTimestamp ?? event.deprecatedLastTimestamp ?? event.eventTime,
      status.lastUpdateTime,
      status.lastTransitionTime,
      ...status.conditions.flatMap(each => [
        each.lastTransitionTime,
        each.lastUpdateTime,
      ]),
    ]);
    const heartbeat = newestOf(
      status.conditions.map(each => each.lastHeartbeatTime),
    );
    const node =
      kind === 'Node'
        ? metadata.name
        : (spec.nodeName ?? source.host ?? event.reportingInstance);
    // The clone lets go of the text that the name was sliced from.
    if (node && heartbeat)
      this.heartbeats.set(
        structuredClone(node),
        Math.max(heartbeat, this.heartbeats.get(node) ?? 0),
      );

    const isFleeting = kind === 'Event' || kind === 'CertificateSigningRequest';
    if (stamped)
      this.add({
        at: stamped,
        isFleeting: isFleeting && !changed,
        isByServer: true,
      });
    if (changed) this.add({ at: changed, node, isFleeting, isByServer: false });
    return latest([stamped, changed, heartbeat, timeOf(spec.renewTime)]) ?? 0;
  }

  private add(sign: DateSign): void {
    if (sign.at <= this.floor) return;
    if (this.dates.push(sign) < 2 * KEPT) return;
    this.dates.sort((a, b) => b.at - a.at).length = KEPT;
    this.floor = this.dates[KEPT - 1].at;
  }
}

import type {
  Evidence,
  ObjectRef,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { uniqueBy } from '../../core/collections';
import { isoTime } from '../../core/time';
import { LogRecord } from '../../core/LogRecord';
import { LogClock } from './LogClock';
import { toLogLine } from './toLogLine';

const SHOWN = 4;
const KEPT = 20;

/** How well a record explains a failure, best first. */
const RANKS = ['crash', 'fault', 'error', 'other'] as const;
export type Rank = (typeof RANKS)[number];

/** Retries differ only in their numbers. */
function wordingOf(record: LogRecord): string {
  return record.message.slice(0, 200).replace(/[\da-f]{0,8}\d[\da-f]*/g, '');
}

/** Keeps the last records of each rank, and picks those that best explain a pod's failure. */
export class DecisiveLines {
  private readonly kept: Record<Rank, LogRecord[]> = {
    crash: [],
    fault: [],
    error: [],
    other: [],
  };

  add(record: LogRecord, rank: Rank): void {
    // A tail can begin inside a key, where no mask would know it.
    if (/^[\w+/=]{40,}(?:\n|$)/.test(record.raw)) return;
    if (this.kept[rank].push(record) > KEPT) this.kept[rank].shift();
  }

  pick(pod: ObjectRef, clock: LogClock): Evidence[] {
    const [crashes, faults, errors, others] = RANKS.map(rank =>
      uniqueBy(this.kept[rank].toReversed(), wordingOf).slice(0, 2),
    );
    const telling = [...crashes, ...faults, ...errors].slice(0, SHOWN);
    return (telling.length ? telling : others)
      .sort((a, b) => a.order - b.order)
      .map(record => {
        const { text, line, at } = toLogLine(record, clock);
        const time = at === undefined ? {} : { at: isoTime(at) };
        return { text, object: pod, ...time, log: { line } };
      });
  }
}

import type {
  Evidence,
  ObjectRef,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { uniqueBy } from '../../core/collections';
import { LogRecord } from '../../core/LogRecord';
import { Meaning } from '../../core/Message';
import { asEvidence } from '../../model/logs/wording';
import { LogClock } from './LogClock';
import { isUnknown } from './MessageTable';
import { toLogLine } from './toLogLine';

const SHOWN = 4;
const KEPT = 20;

/** How well a record explains a failure: a crash best, then a known fault, an error, and anything else. */
function rankOf(record: LogRecord, meanings: readonly Meaning[]): number {
  if (record.level === 'fatal' || meanings[0]?.topic === 'crash') return 0;
  if (meanings[0] && isUnknown(meanings[0])) return 2;
  return meanings.some(each => !each.good) ? 1 : 3;
}

/** Retries differ only in their numbers. */
function wordingOf(record: LogRecord): string {
  return record.message.slice(0, 200).replace(/[\da-f]{0,8}\d[\da-f]*/g, '');
}

/** Keeps the last records of each rank, and picks those that best explain a pod's failure. */
export class DecisiveLines {
  private readonly kept: LogRecord[][] = [[], [], [], []];

  add(record: LogRecord, meanings: readonly Meaning[]): void {
    // A tail can begin inside a key, where no mask would know it.
    if (/^[\w+/=]{40,}(?:\n|$)/.test(record.raw)) return;
    const kept = this.kept[rankOf(record, meanings)];
    if (kept.push(record) > KEPT) kept.shift();
  }

  pick(pod: ObjectRef, clock: LogClock): Evidence[] {
    const [crashes, faults, errors, others] = this.kept.map(records =>
      uniqueBy(records.toReversed(), wordingOf).slice(0, 2),
    );
    const telling = [...crashes, ...faults, ...errors].slice(0, SHOWN);
    return (telling.length ? telling : others)
      .sort((a, b) => a.order - b.order)
      .map(record => ({
        ...asEvidence(toLogLine(record, clock)),
        object: pod,
      }));
  }
}

import { LogRecord } from '../../core/LogRecord';
import {
  fault,
  LogContext,
  Meaning,
  Message,
  progress,
} from '../../core/Message';
import { ObjectRef, ref } from '../../core/refs';
import { MINUTE } from '../../core/time';
import { Lease } from '../../model/kinds/core';
import { denialIn } from '../../model/logs/denial';
import { SOME_LEASE } from '../../model/logs/logObjects';

const NAMED =
  /(?:(?:lease|resource lock) |\block"?[=:] ?"?)([a-z0-9-]{1,63})\/([\w.:-]{0,252}\w)|\/namespaces\/([a-z0-9-]{1,63})\/(?:leases|configmaps|endpoints)\/([\w.-]{1,253})/;
const ERROR =
  /error retrieving (?:resource|lease) lock|error initially creating (?:leader election record|lease lock)|failed to update lock|failed to update lease/i;
const LOST = /leader ?election lost|lost (?:master|lease)\b/i;
const STOPPING =
  /received (?:SIGTERM|termination|signal)|SIGTERM received|requested to terminate|Stopping and waiting for|shutdown signal/i;

interface Context extends LogContext {
  /** When leadership was last lost. */
  lostAt?: number;
  /** When the process was last told to stop. */
  stoppedAt?: number;
}

function leaseIn(record: LogRecord, context: Context): ObjectRef {
  const found = NAMED.exec(record.text);
  if (found)
    context.lease = ref(Lease, found[2] ?? found[4], found[1] ?? found[3]);
  return context.lease ?? SOME_LEASE;
}

function justAfter(time: number | undefined, record: LogRecord): boolean {
  return time !== undefined && Math.abs(record.at - time) < MINUTE;
}

function lost(record: LogRecord, context: Context): Meaning[] {
  const lease = leaseIn(record, context);
  if (record.harmless) context.stoppedAt = record.at;
  // A process that was told to stop gives its lease up with the same words.
  if (justAfter(context.stoppedAt, record)) return [];
  context.lostAt = record.at;
  const facts = { message: record.message };
  return [{ topic: 'log-leadership-lost', object: lease, facts, exits: true }];
}

function failing(record: LogRecord, context: Context): Meaning[] {
  const lease = leaseIn(record, context);
  if (record.harmless || record.has('already exists')) return [];
  const denial = denialIn(record);
  const facts = { message: record.message, ...denial };
  return fault(
    denial ? 'log-lease-forbidden' : 'log-lease-failing',
    lease,
    facts,
  );
}

/** client-go's leader election, in its plain wording and the structured one of 1.35. */
export const leaderElectionMessages: Message = {
  rank: 20,
  triggers: [
    'acquire leader lease',
    'acquired lease',
    'acquire lease',
    'renew lease',
    'renewed lease',
    'is held by',
    'is held and',
    'resource lock',
    'lease lock',
    'election record',
    'update lock',
    'update lease',
    'election lost',
    'lost master',
    'release lease',
    'SIGTERM or',
    'eceived SIGTERM',
    'SIGTERM received',
    'eceived termination',
    'eceived signal',
    'equested to terminate',
    'Stopping and waiting for',
    'hutdown signal',
  ],
  read(record, context: Context) {
    const { text } = record;
    if (/attempting to acquire leader lease/i.test(text)) {
      context.stoppedAt = context.lostAt = undefined;
      context.leaseWantedBy = record.order;
      return progress('lease-wanted', leaseIn(record, context));
    }
    if (/successfully (?:acquired|renewed) lease/i.test(text)) {
      const renewed = record.has('renewed') ? 'yes' : undefined;
      return progress('lease-acquired', leaseIn(record, context), { renewed });
    }
    if (/(?:lock|lease) is held (?:by|and)/i.test(text)) {
      const holder =
        record.field('holder') ?? record.capture(/held by (?!and )(\S+)/);
      return progress('lease-held', leaseIn(record, context), { holder });
    }
    // Network plugins and cloud SDKs have leases too, and fail to get them in the same words.
    if (
      /failed to release l(?:ease|ock)/i.test(text) ||
      (/failed to acquire l(?:ease|ock)/i.test(text) &&
        ['none', 'other'].includes(record.level))
    ) {
      leaseIn(record, context);
      return [];
    }
    if (/failed to renew lease/i.test(text))
      return NAMED.test(text) || record.has('leaderelection')
        ? lost(record, context)
        : undefined;
    if (LOST.test(text))
      return justAfter(context.lostAt, record) ? [] : lost(record, context);
    // A kubelet's heartbeat fails in the same words as a 1.35 leader.
    if (ERROR.test(text) && !record.has('kube-node-lease'))
      return record.has('ailed to update lease') &&
        !/leaderelection|\block"?[=:]/.test(text)
        ? undefined
        : failing(record, context);
    if (!STOPPING.test(text)) return undefined;
    if (!justAfter(context.lostAt, record)) context.stoppedAt = record.at;
    return record.level === 'error' ? undefined : [];
  },
};

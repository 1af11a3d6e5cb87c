import { goDuration } from '../../model/logs/goDuration';
import { component, ETCD } from '../../model/logs/logObjects';
import { LogRecord } from '../../model/logs/LogRecord';
import {
  fault,
  HARMLESS,
  progress,
  Recogniser,
  Seen,
} from '../../model/logs/Recogniser';

/** The API server traces a request that takes this long. */
export const SLOW_MS = 500;

const CORRUPT =
  /etcdserver: corrupt cluster|\bCORRUPT\b|(?:found|compaction) hash mismatch|failed compaction hash check|found different hash values|found data inconsistency|then hashes must match/;
const FULL = /(?:mvcc: )?database space exceeded|etcdserver: no space|NOSPACE/;
const LEADERLESS =
  /etcdserver: (?:no leader|leader changed)|lost leader \w+ at term|is starting a new election|no leader at term|health (?:false|error); no leader|RAFT NO LEADER|failed to publish local member/;
const TIMED_OUT =
  /etcdserver: (?:request timed out[\w ,]{0,60}|too many requests|context deadline exceeded)|timed out waiting for read index response|(?:\[-\](?:etcd[\w-]{0,12}|\w{1,12}_read) failed|(?:Range|QGET) fails|(?:RANGE|QGET) ERROR)[^\n]{0,100}?(?:deadline exceeded|timed out)/;
const PEER_DOWN =
  /prober detected unhealthy status|health check for peer \w+ could not connect|failed to reach the peer ?URL/;

function slowRequest(record: LogRecord): Seen[] {
  const ms = goDuration(
    record.field('took') ??
      record.field('exceeded-duration') ??
      record.capture(/took too long [([]([\w.µ]+)|timeout for ([\w.µ]+)/),
  );
  const key = record.capture(/key: ?"\/[\w.-]+\/([\w.-]+)/);
  const verb = record.has('read-only') ? 'reads' : 'writes';
  const request = key && `${verb} of ${key}`;
  return fault(ms >= SLOW_MS ? 'etcd-slow' : 'etcd-lagging', ETCD, {
    ms,
    detail: record.has('heartbeat') ? 'heartbeats' : request,
  });
}

function byClient(record: LogRecord): Seen[] | undefined {
  const dialling = record.has('createTransport failed');
  if (dialling ? !/:2379\b/.test(record.text) : !record.has('unary invoker'))
    return undefined;
  if (HARMLESS.test(record.text)) return [];
  if (dialling || /connection refused|x509: /.test(record.text)) {
    return fault('etcd-unreachable', ETCD, {
      facts: { message: record.messageFrom(/transport: |connection error/) },
      detail: record.capture(/([\w.-]{1,253}:2379)\b/),
    });
  }
  return record.has('DeadlineExceeded')
    ? fault('etcd-timeout', ETCD, { facts: { message: record.message } })
    : undefined;
}

/** etcd's own log, in JSON or capnslog, and its errors as clients pass them on. */
export const etcd: Recogniser = {
  triggers: [
    'etcdserver: ',
    'space exceeded',
    'alarm raised',
    'ALARM NOSPACE',
    'due to an alarm',
    'disarmed',
    'ALARM CORRUPT',
    'alarm activated',
    'hash mismatch',
    'failed compaction hash',
    'different hash values',
    'data inconsistency',
    'hashes must match',
    'compact tree index',
    'store.index: compact',
    '_read failed',
    'etcd failed: ',
    'etcd-readiness failed',
    'Range fails',
    'QGET fails',
    'RANGE ERROR',
    'QGET ERROR',
    'publish local member',
    'slow fdatasync',
    'sync duration of',
    'took too long',
    'heartbeat on time',
    'lost leader',
    'new election',
    'no leader',
    'NO LEADER',
    'elected leader',
    'changed leader from',
    'read index response',
    'prober detected',
    'health check for peer',
    'reach the peer',
    'became active',
    'createTransport failed',
    'unary invoker',
  ],
  read(record) {
    const { text } = record;
    const quoting = (pattern: RegExp) => ({
      facts: { message: pattern.exec(text)?.[0] },
    });
    if (/compact tree index|store\.index: compact/.test(text))
      return progress('etcd-compacted', ETCD);
    if (/alarm (?:\w+ )?disarmed|disarmed alarm/.test(text)) {
      const alarm = record.has('CORRUPT') ? 'CORRUPT' : 'NOSPACE';
      return progress('etcd-alarm-cleared', component(alarm));
    }
    if (CORRUPT.test(text))
      return fault('etcd-corrupt', ETCD, {
        detail: record.field('follower-peer-id') ?? record.field('peer-ids'),
      });
    if (FULL.test(text)) return fault('etcd-full', ETCD);
    // It gives up waiting after half a second.
    if (record.has('ReadIndex response took too long'))
      return fault('etcd-slow', ETCD, {
        ms: SLOW_MS,
        detail: 'consistent reads',
      });
    if (/slow fdatasync|sync duration of \S+ expected/.test(text)) {
      const took = record.field('took') ?? record.capture(/duration of (\S+),/);
      return fault('etcd-disk', ETCD, { ms: goDuration(took) });
    }
    if (/request took too long|took too long [([]|heartbeat on time/.test(text))
      return slowRequest(record);
    if (/(?:elected leader|changed leader from) \w+/.test(text))
      return progress('etcd-leader-elected', ETCD);
    if (/peer (?:\w+ )?became active/.test(text))
      return progress('etcd-peer-active', ETCD);
    if (LEADERLESS.test(text))
      return fault('etcd-leaderless', ETCD, quoting(LEADERLESS));
    if (TIMED_OUT.test(text))
      return fault('etcd-timeout', ETCD, quoting(TIMED_OUT));
    if (PEER_DOWN.test(text))
      return fault('etcd-peer-down', ETCD, {
        facts: { message: record.message },
        detail:
          record.field('remote-peer-id') ??
          record.capture(/peer (\w{12,16})\b/),
      });
    return byClient(record);
  },
};

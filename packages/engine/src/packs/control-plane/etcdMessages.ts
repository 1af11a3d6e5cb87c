import { LogRecord } from '../../core/LogRecord';
import { fault, Meaning, Message, progress } from '../../core/Message';
import { component, ETCD, WRITER } from '../../model/logs/logObjects';
import { goDuration } from '../../model/goDuration';

/** The API server traces a request that takes this long. */
export const SLOW_MS = 500;

const CORRUPT =
  /etcdserver: corrupt cluster|\bCORRUPT\b|(?:found|compaction) hash mismatch|failed compaction hash check|found different hash values|found data inconsistency|then hashes must match/;
const FULL = /(?:mvcc: )?database space exceeded|etcdserver: no space|NOSPACE/;
const LEADERLESS =
  /etcdserver: (?:no leader|leader changed)|lost leader \w+ at term|is starting a new election|no leader at term|health (?:false|error); no leader|RAFT NO LEADER|failed to publish local member/;
const TIMED_OUT =
  /etcdserver: (?:request timed out[\w ,]{0,60}|too many requests|context deadline exceeded)|timed out waiting for read index response|(?:\[-\](?:etcd[\w-]{0,12}|\w{1,12}_read) failed|(?:Range|QGET) fails|(?:RANGE|QGET) ERROR)[^\n]{0,100}?(?:deadline exceeded|timed out)/;
/** The faults above, as etcd's clients get them. */
const PASSED_ON = new RegExp(
  `(?=etcdserver: )(?:etcdserver: )?(?:${[CORRUPT, FULL, LEADERLESS, TIMED_OUT].map(each => each.source).join('|')})`,
);
const PEER_DOWN =
  /prober detected unhealthy status|health check for peer \w+ could not connect|failed to reach the peer ?URL/;

export function took(ms: number, topic: string, detail?: string): Meaning[] {
  return [{ topic, object: ETCD, ms, facts: { detail } }];
}

function slowRequest(record: LogRecord): Meaning[] {
  const ms = goDuration(
    record.field('took') ??
      record.field('exceeded-duration') ??
      record.capture(/took too long [([]([\w.µ]+)|timeout for ([\w.µ]+)/),
  );
  const key = record.capture(/key: ?"\/[\w.-]+\/([\w.-]+)/);
  const verb = record.has('read-only') ? 'reads' : 'writes';
  const request = key && `${verb} of ${key}`;
  const detail = record.has('heartbeat') ? 'heartbeats' : request;
  return took(ms, ms >= SLOW_MS ? 'log-etcd-slow' : 'log-etcd-lagging', detail);
}

function byClient(record: LogRecord): Meaning[] | undefined {
  const dialling = record.has('createTransport failed');
  if (dialling ? !/:2379\b/.test(record.text) : !record.has('unary invoker'))
    return undefined;
  if (record.harmless) return [];
  if (dialling || /connection refused|x509: /.test(record.text)) {
    return fault('log-etcd-unreachable', ETCD, {
      message: record.messageFrom(/transport: |connection error/),
      detail: record.capture(/([\w.-]{1,253}:2379)\b/),
    });
  }
  return record.has('DeadlineExceeded')
    ? fault('log-etcd-timeouts', ETCD, { message: record.message })
    : undefined;
}

/** etcd's own log, in JSON or capnslog, and its errors as clients pass them on. */
export const etcdMessages: Message = {
  rank: 110,
  mentions: text => (PASSED_ON.test(text) ? [ETCD] : []),
  reason: text => text.includes('etcdserver: ') && 'etcd fails the request',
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
    'data-dir used by this member',
  ],
  read(record) {
    const { text } = record;
    const quoting = (pattern: RegExp) => ({ message: pattern.exec(text)?.[0] });
    if (/compact tree index|store\.index: compact/.test(text))
      return progress('etcd-compacted', ETCD);
    if (/alarm (?:\w+ )?disarmed|disarmed alarm/.test(text)) {
      const alarm = record.has('CORRUPT') ? 'CORRUPT' : 'NOSPACE';
      return progress('etcd-alarm-cleared', component(alarm));
    }
    // A member that was removed from its cluster stops with a mere warning.
    if (record.has('data-dir used by this member'))
      return [
        {
          topic: 'crash',
          object: WRITER,
          facts: { message: record.message },
          exits: true,
        },
      ];
    if (CORRUPT.test(text))
      return fault('log-etcd-corrupt', ETCD, {
        detail: record.field('follower-peer-id') ?? record.field('peer-ids'),
      });
    if (FULL.test(text)) return fault('log-etcd-full', ETCD);
    // It gives up waiting after half a second.
    if (record.has('ReadIndex response took too long'))
      return took(SLOW_MS, 'log-etcd-slow', 'consistent reads');
    if (/slow fdatasync|sync duration of \S+ expected/.test(text)) {
      const time = record.field('took') ?? record.capture(/duration of (\S+),/);
      return took(goDuration(time), 'log-etcd-slow-disk');
    }
    if (/request took too long|took too long [([]|heartbeat on time/.test(text))
      return slowRequest(record);
    if (/(?:elected leader|changed leader from) \w+/.test(text))
      return progress('etcd-leader-elected', ETCD);
    if (/peer (?:\w+ )?became active/.test(text))
      return progress('etcd-peer-active', ETCD);
    if (LEADERLESS.test(text))
      return fault('log-etcd-no-leader', ETCD, quoting(LEADERLESS));
    if (TIMED_OUT.test(text))
      return fault('log-etcd-timeouts', ETCD, quoting(TIMED_OUT));
    if (PEER_DOWN.test(text))
      return fault('log-etcd-peer-down', ETCD, {
        message: record.message,
        detail:
          record.field('remote-peer-id') ??
          record.capture(/peer (\w{12,16})\b/),
      });
    return byClient(record);
  },
};

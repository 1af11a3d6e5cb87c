import { WRITER } from '../../../model/logs/logObjects';
import { LogRecord } from '../../../model/logs/LogRecord';
import { fault, HARMLESS, Seen } from '../../../model/logs/Recogniser';

const anyOf = (...sources: string[]) => new RegExp(sources.join('|'));

const CRASH = /^(?:panic: |fatal error: |Traceback \(most recent)/;
/** What controller-runtime's and Kubernetes' commands log, as a mere error, just before they exit. */
const EXIT =
  /problem running manager|unable to (?:start|create) (?:the )?(?:manager|controller)\b|"command failed"|Failed to run kubelet/;

/** Errors that healthy components log all day. */
const NOISE = anyOf(
  // Clients that hang up, or come without credentials
  'TLS handshake error|client disconnected|stream closed|invalid bearer token',
  'rejected connection.{0,300}EOF|stream error: stream ID \\d+; CANCEL|transport is closing',
  // Watches that start over
  'has been compacted|too old resource version',
  // What was deleted meanwhile
  'is being terminated|Failed to find CSR|RemoveStaleState|code = NotFound desc = .{0,80}container',
  // Start-up and shutdown
  'Error removing old endpoints|Found stale data, removed previous endpoints|Unable to remove (?:old )?endpoints from kubernetes',
  'invalid capacity 0 on image filesystem|garbage collection failed once|may not have completed yet|has yet to be successful',
  'after stop sequence was engaged|Nameserver limits (?:were )?exceeded|nodePortAddresses is unset',
  // A catalog's next pod, at each poll
  'has not yet reported ready',
);

/** Errors that come now and then in a healthy log, but not all the time. */
const PASSING = anyOf(
  'already exists|" not found|Precondition failed: UID',
  'Handler timeout|[Tt]imeout or abort while handling|[Pp]ost-timeout activity|broken pipe|connection reset by peer',
  'not an metav1.Status: .{0,100}deadline ?[Ee]xceeded|Unable to authenticate the request',
  'error resolving [\\w-]+/[\\w-]+: |Failed to download discovery for|not supported for learner',
  'registry service not healthy|failed to get kubelet CA|Reached backoff limit',
);

/** etcd, gRPC and OLM report most failures as warnings. */
const FAILURE =
  /\b[Ff]ailed\b|\berr(?:or)?"?[=:]|dropped (?:internal )?Raft message|clock drift|ID mismatch/;

export function isCrash({ level, text }: LogRecord): boolean {
  return (
    level === 'fatal' ||
    CRASH.test(text) ||
    (level === 'error' && EXIT.test(text))
  );
}

function topicOf(record: LogRecord) {
  const { level, text } = record;
  if (isCrash(record)) return 'crash';
  if (level === 'error')
    return PASSING.test(text) ? 'passing-error' : 'other-error';
  return level === 'warning' && FAILURE.test(text)
    ? 'passing-error'
    : undefined;
}

/** The bare fact of a crash or an error, unless it is known to be harmless. */
export function unknownError(record: LogRecord): Seen[] | undefined {
  const topic = topicOf(record);
  if (!topic || HARMLESS.test(record.text)) return undefined;
  if (topic !== 'crash' && NOISE.test(record.text)) return undefined;
  return fault(topic, WRITER, { facts: { message: record.message } });
}

export function isUnknown({ topic }: Seen): boolean {
  return (
    topic === 'crash' || topic === 'other-error' || topic === 'passing-error'
  );
}

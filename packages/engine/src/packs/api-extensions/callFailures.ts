import { ClusterView } from '../../core/ClusterView';
import { memoize } from '../../core/collections';
import { conditionEvidence, Evidence } from '../../core/evidence';
import { changedAt } from '../../core/objects';
import { earliest, isWithin, latest, MINUTE } from '../../core/time';
import { complaints } from '../../model/complaints';
import { isPastRefusal, refusals } from '../../model/refusals';
import {
  allWarnings,
  firstSeen,
  lastSeen,
  warningEvidence,
} from '../../model/warnings';
import { failedConversionsIn, failedWebhooksIn } from './webhookMessages';

/** What Events and conditions say of the failed calls to one webhook. */
export interface CallFailure {
  message: string;
  since?: number;
  /** The last known failure; none if a condition says that it still fails. */
  lastAt?: number;
  evidence: Evidence[];
}

/** Failures must span this long, and the last must be this recent. */
const LASTING = { span: 2 * MINUTE, recent: 20 * MINUTE };

/** Of hundreds of like reports, only the first few are quoted. */
interface Report extends Omit<CallFailure, 'evidence'> {
  quote(): Evidence;
}

function reports(state: ClusterView): Report[] {
  return [
    ...state
      .memo(refusals)
      .map(({ message = '', since, triedAt, evidence }) => ({
        message,
        since,
        lastAt: triedAt,
        quote: () => evidence,
      })),
    ...state
      .memo(complaints)
      .filter(({ condition }) => condition.message?.includes('webhook'))
      .map(({ object, condition }) => ({
        message: condition.message ?? '',
        since: changedAt(condition),
        quote: () => conditionEvidence(object, condition),
      })),
    ...state
      .memo(allWarnings)
      .filter(event => event.message?.includes('webhook'))
      .filter(event => !isPastRefusal(state, event))
      .map(event => ({
        message: event.message ?? '',
        since: firstSeen([event]),
        lastAt: lastSeen(event) ?? 0,
        quote: () => warningEvidence(event),
      })),
  ];
}

function failuresBy(
  state: ClusterView,
  nameIn: (message: string) => string | undefined,
): Map<string, CallFailure> {
  const failures = new Map<string, CallFailure>();
  const nameOf = memoize(nameIn);
  for (const [name, group] of Map.groupBy(state.memo(reports), each =>
    nameOf(each.message),
  )) {
    const since = earliest(group.map(each => each.since));
    const lastAt = group.every(each => each.lastAt !== undefined)
      ? latest(group.map(each => each.lastAt))
      : undefined;
    const lasting =
      lastAt === undefined ||
      (isWithin(lastAt, LASTING.recent, state.now) &&
        lastAt - (since ?? lastAt) >= LASTING.span);
    if (!name || !lasting) continue;
    const evidence = group.slice(0, 3).map(each => each.quote());
    failures.set(name, { message: group[0].message, since, lastAt, evidence });
  }
  return failures;
}

/** By admission webhook's name. */
export function callFailures(state: ClusterView): Map<string, CallFailure> {
  return failuresBy(state, message => failedWebhooksIn(message)[0]?.name);
}

/** By `Kind.group`. */
export function conversionFailures(
  state: ClusterView,
): Map<string, CallFailure> {
  return failuresBy(state, message => failedConversionsIn(message)[0]?.name);
}

/** What a failed call's error usually means, when the backend has ready endpoints. */
export function meaningOf(error: string): string | undefined {
  if (/x509|tls:/.test(error))
    return 'The API server does not trust the certificate that the backend serves: it has expired, names another host, or does not match the caBundle.';
  if (timesOut(error))
    return 'The call times out: a firewall or network policy drops traffic from the API server, or the backend hangs.';
  if (/connection refused/.test(error))
    return "Nothing listens on that port: compare the Service's targetPort with the container's.";
  if (/\b40[13]\b/.test(error))
    return "The backend answers, but rejects the API server's front-proxy certificate or lacks the right to check it.";
  return undefined;
}

export function timesOut(error: string | undefined): boolean {
  // Every webhook's URL ends in `?timeout=`.
  return /timeout(?!=)|timed out|deadline exceeded/i.test(error ?? '');
}

import { distinct } from '../core/collections';
import { createdAt } from '../core/objects';
import { clip } from '../core/prose';
import { formatMoment, HOUR, isWithin, MINUTE } from '../core/time';
import { Diagnosis, Judgement, JudgeOptions } from '../core/Verdict';
import { judge } from '../judge/judge';
import { Event } from '../model/kinds/core';
import { Pod } from '../model/kinds/workloads';
import { isReady } from '../model/ownership';
import { CapturedState } from '../sources/files/capture/captureTime';

const EXPLANATION_LIMIT = 800;
/** Past every grace period and an event's lifetime, and before a lease that ran out is taken for abandoned. */
const SOON = 6 * HOUR;
const START_UP = 5 * MINUTE;
const MAY_HAVE_PASSED =
  'The input does not say when it was captured, so this may have lasted only a moment: give the time with --now.';

function isAlarm({ severity }: Diagnosis): boolean {
  return severity !== 'info';
}

/** A pod that fails to start keeps causing events, which would have moved the time on. One on a dead node causes none. */
function isStartUp(
  { check, cause: { namespace } }: Diagnosis,
  { state, now }: CapturedState,
): boolean {
  return (
    check.startsWith('pod-') &&
    state.isRead({ kind: Event, namespace }) &&
    state
      .all(Pod, namespace)
      .filter(pod => !isReady(pod) && pod.status.phase !== 'Succeeded')
      .every(pod => isWithin(createdAt(pod), START_UP, now))
  );
}

/** Judges a capture. One that does not tell its time is healthy only if it would be so at any time that it can have. */
export function judgeCapture(
  captured: CapturedState,
  options: JudgeOptions,
): Judgement {
  const { state, now, until } = captured;
  const alarmInDoubt = ({ incidents }: Judgement) =>
    incidents.find(each => isAlarm(each) && !isStartUp(each, captured));
  const certain = judge(state, now, options);
  if (until === undefined || certain.incidents.some(isAlarm)) return certain;

  state.mayLastUntil = until;
  const lasting = judge(state, now, options);
  state.mayLastUntil = undefined;
  const known = new Set(certain.incidents.map(each => each.id));
  const inDoubt = lasting.incidents.filter(
    each => isAlarm(each) || !known.has(each.id),
  );
  const room = EXPLANATION_LIMIT - MAY_HAVE_PASSED.length - 1;
  for (const incident of inDoubt)
    incident.explanation = `${clip(incident.explanation, room)} ${MAY_HAVE_PASSED}`;
  if (alarmInDoubt(lasting)) return lasting;

  // Nothing is wrong yet, but a lease or a certificate runs out, or a planned operation overruns.
  const soon = Math.min(until, now + SOON);
  const hasEvents = state.coverage.get(Event.id)?.state === 'read';
  const late = distinct([soon, hasEvents ? soon : until])
    .map(at => alarmInDoubt(judge(state, at, options)))
    .find(Boolean);
  if (!late)
    return inDoubt.some(each => isAlarm(each) || isStartUp(each, captured))
      ? certain
      : lasting;
  state.gaps.push(
    `The input does not say when it was captured. It is healthy as of ${formatMoment(now)}, the newest time in it, but later on: “${late.title}”. Give the time with --now, or save Nodes and their Leases with it.`,
  );
  return judge(state, now, options);
}

import { judge } from '../../incidents/judge';
import { Judgement, JudgeOptions } from '../../incidents/Verdict';
import { distinct } from '../../util/collections';
import { clip } from '../../util/prose';
import { formatMoment, HOUR } from '../../util/time';
import { CapturedState } from './capture/toState';

const EXPLANATION_LIMIT = 800;
/** Past every grace period, and before a lease that ran out is taken for abandoned. */
const SOON = 6 * HOUR;
const MAY_HAVE_PASSED =
  'The input does not say when it was captured, so this may have lasted only a moment: give the time with --now.';

function hasAlarm({ incidents }: Judgement): boolean {
  return incidents.some(({ severity }) => severity !== 'info');
}

/** Judges a capture. One that does not tell its time is healthy only if it would be so at any time that it can have. */
export function judgeCapture(
  { state, now, until }: CapturedState,
  options: JudgeOptions,
): Judgement {
  const certain = judge(state, now, options);
  if (until === undefined || hasAlarm(certain)) return certain;

  state.mayLastUntil = until;
  const lasting = judge(state, now, options);
  state.mayLastUntil = undefined;
  if (hasAlarm(lasting)) {
    const room = EXPLANATION_LIMIT - MAY_HAVE_PASSED.length - 1;
    for (const incident of lasting.incidents) {
      if (incident.severity !== 'info')
        incident.explanation = `${clip(incident.explanation, room)} ${MAY_HAVE_PASSED}`;
    }
    return lasting;
  }

  // Nothing is wrong yet, but a lease or a certificate runs out, or a planned operation overruns.
  const late = distinct([Math.min(until, now + SOON), until])
    .map(at => judge(state, at, options))
    .find(hasAlarm);
  if (!late) return certain;
  state.gaps.push(
    `The input does not say when it was captured. It is healthy as of ${formatMoment(now)}, the newest time in it, but later on: “${late.incidents[0].title}”. Give the time with --now, or save Nodes and their Leases with it.`,
  );
  return judge(state, now, options);
}

import { Evidence } from '../../core/evidence';
import { Observation, UNKNOWN_ERRORS } from '../../core/LogDigest';
import { abridge, sentences } from '../../core/prose';
import { byLastLine, ObservedLog } from '../../model/logs/ObservedLog';
import { asEvidence, extentOf } from '../../model/logs/wording';

export const SHAPES_SHOWN = 5;

/** A fatal line first, then errors before warnings, then the most frequent. */
function byWeight(a: Observation, b: Observation): number {
  const rank = ({ topic }: Observation) =>
    ['crash', ...UNKNOWN_ERRORS].indexOf(topic);
  return rank(a) - rank(b) || b.count - a.count || byLastLine(b, a);
}

/** The errors that no message knows, one for each wording, the weightiest first. */
export function errorShapes(log: ObservedLog): Observation[] {
  return log.shapes('crash', ...UNKNOWN_ERRORS).sort(byWeight);
}

export function shapeEvidence(shape: Observation): Evidence {
  const { last, facts, topic } = shape;
  const lead = sentences(topic === 'crash' && 'Fatal.', extentOf(shape));
  return asEvidence({
    ...last,
    text: `${lead} ${abridge(facts.gist ?? '', 480)}`,
  });
}

import { conditionOf } from '../../state/objects';
import { refOf } from '../../state/refs';
import { quote, sentences } from '../../util/prose';
import { Check } from '../Check';
import { warningsAbout } from '../events/warnings';
import { conditionEvidence, evidence } from '../evidence';
import { podFindings } from './podFindings';

export const podNotReady: Check = {
  id: 'pod-not-ready',
  subject: 'workloads',
  graceSeconds: 900,
  run: (state, now) =>
    podFindings(
      state,
      now,
      ['not-ready', 'stranded'],
      ({ pod, type, container }, subject) => {
        if (type === 'stranded') {
          const fault = `is on the silent node ${pod.spec.nodeName}`;
          return {
            fault,
            explanation: `${subject} ${fault}.`,
            evidence: [],
            supporting: true,
            sudden: true,
          };
        }
        const { reason, message } = container?.state.waiting ?? {};
        const [warning] = warningsAbout(state, refOf(pod));
        const ready = conditionOf(pod, 'Ready');
        const why = message ?? warning?.message ?? ready?.message;
        const fault = reason
          ? `cannot start (${warning?.reason ?? reason})`
          : 'is not ready';
        return {
          fault,
          explanation: sentences(
            `${subject} ${fault} on node ${pod.spec.nodeName}.`,
            why && quote(why),
          ),
          evidence: [
            ready
              ? conditionEvidence(refOf(pod), ready)
              : evidence(refOf(pod), `Phase ${pod.status.phase}`),
          ],
        };
      },
    ),
};

import { refOf } from '../../state/refs';
import { quote } from '../../util/prose';
import { Check } from '../Check';
import { warningsAbout } from '../events/warnings';
import { evidence } from '../evidence';
import { podFindings } from './podFindings';

export const podImagePull: Check = {
  id: 'pod-image-pull',
  subject: 'workloads',
  graceSeconds: 900,
  run: (state, now) =>
    podFindings(state, now, ['image'], ({ pod, container }, subject) => {
      const spec = [...pod.spec.containers, ...pod.spec.initContainers].find(
        each => each.name === container?.name,
      );
      const image = spec?.image ?? container?.image;
      const { reason, message } = container?.state.waiting ?? {};
      // In back-off the status no longer says why; the first pulls' Events do.
      const pull = warningsAbout(state, refOf(pod)).find(each =>
        each.message?.startsWith('Failed to pull'),
      );
      return {
        fault: 'cannot pull its image',
        explanation: `Container ${container?.name} of ${subject} cannot start: its image ${image} cannot be pulled (${reason}). ${quote(pull?.message ?? message, 240)}`,
        evidence: [evidence(refOf(pod), `${reason}: ${message ?? image}`)],
      };
    }),
};

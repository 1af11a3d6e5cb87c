import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { Likeness } from '../../core/Finding';
import { quote } from '../../core/prose';
import { ref } from '../../core/refs';
import { warningsAbout } from '../../model/warnings';
import { podFindings } from './podFindings';

/** Errors that lie with a registry or the way to it, whatever the image. */
const REGISTRY_DOWN =
  /no such host|server misbehaving|i\/o timeout|connection refused|no route to host|network is unreachable|x509|toomanyrequests|\b50[234] [A-Z]/;

function sharedRegistry(image: string, error: string): Likeness | undefined {
  if (!REGISTRY_DOWN.test(error)) return undefined;
  const registry = /^([^/]*[.:][^/]*)\//.exec(image)?.[1] ?? 'docker.io';
  return {
    key: `registry|${registry}`,
    describe: findings => ({
      object: ref('Component', registry),
      title: `${findings.length} workloads cannot pull images from ${registry}`,
      explanation: `Registry ${registry} fails them all. ${findings[0].explanation}`,
    }),
  };
}

export const podImagePull: Check = {
  id: 'pod-image-pull',
  acceptsRows: true,
  subject: 'workloads',
  finds: 'Warning. An image cannot be pulled.',
  graceSeconds: 900,
  run: state =>
    podFindings(state, ['image'], ({ pod, container }, subject) => {
      const spec = [...pod.spec.containers, ...pod.spec.initContainers].find(
        each => each.name === container?.name,
      );
      const image = spec?.image ?? container?.image;
      const { reason, message } = container?.state.waiting ?? {};
      // In back-off the status no longer says why; the first pulls' Events do.
      const pull = warningsAbout(state, pod).find(each =>
        each.message?.startsWith('Failed to pull'),
      );
      return {
        fault: 'cannot pull its image',
        alike: sharedRegistry(image ?? '', pull?.message ?? message ?? ''),
        explanation: `Container ${container?.name} of ${subject} cannot start: its image ${image} cannot be pulled (${reason}). ${quote(pull?.message ?? message, 240)}`,
        evidence: [evidence(pod, `${reason}: ${message ?? image}`)],
      };
    }),
};

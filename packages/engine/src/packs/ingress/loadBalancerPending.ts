import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { quote, sentences } from '../../core/prose';
import { describeRef, ref, refsOf } from '../../core/refs';
import { componentOf, workloadsOf } from '../../model/components';
import { controlPlaneLease } from '../../model/leases';
import { isPlatformNamespace, managersOf } from '../../model/platform';
import { warningError, warningEvidence } from '../../model/warnings';
import { awsController, isRunningHere, metalLbController } from './components';
import { gatewayOf } from './gatewayParts';
import { IngressClass } from './kinds';
import { classNameOf } from './usersOf';
import { Waiting, waitingForAddress } from './waitingForAddress';

function describe(
  state: ClusterView,
  { target, object, refusal, since }: Waiting,
): Finding {
  const { metadata } = target;
  const cloud = controlPlaneLease(state, 'cloud-controller-manager');
  const providers = [metalLbController, awsController];
  const hasProvider =
    Boolean(refusal ?? cloud) ||
    providers.some(each => isRunningHere(state, each));
  const selector = target.kind === 'Service' ? target.spec.selector : {};
  const controller = [metadata.labels, selector]
    .map(labels =>
      componentOf(state, metadata, { metadata: { labels }, spec: {} }),
    )
    .find(each => each?.subject === 'ingress');
  // A Gateway's own finding says whether it is shared.
  const isPlatform =
    !gatewayOf(metadata) &&
    (controller || isPlatformNamespace(state, metadata.namespace));
  // With nothing to give it one, a Service that has long had no address is reached by its node ports.
  const isShared = isPlatform && (hasProvider || since !== undefined);
  const className =
    target.kind === 'Ingress' ? classNameOf(state, target) : undefined;
  return {
    object,
    severity: isShared ? 'warning' : 'info',
    title: `${describeRef(object)} has no load balancer address`,
    effect: controller && `${controller.name} cannot be reached from outside`,
    explanation: sentences(
      `${describeRef(object)} waits for its load balancer${controller ? `, so ${controller.name} cannot be reached through it` : ''}.`,
      refusal
        ? `${refusal.reason}: ${quote(refusal.message, 400)}`
        : 'No Warning says why.',
      !hasProvider &&
        'No cloud controller or MetalLB was found that would give it one.',
    ),
    evidence: [
      evidence(object, 'status.loadBalancer has no address'),
      ...(refusal ? [warningEvidence(refusal)] : []),
    ],
    since,
    error: refusal && { ...warningError(refusal), at: undefined },
    explains: isShared ? managersOf(state, metadata.namespace) : [],
    dependsOn: refsOf(
      className && ref(IngressClass, className),
      !refusal && refsOf(workloadsOf(state, ...providers), cloud),
    ),
    reach: isShared
      ? { only: `whatever is exposed through ${describeRef(object)}` }
      : [],
  };
}

export const loadBalancerPending: Check = {
  id: 'load-balancer-pending',
  subject: 'ingress',
  finds:
    "Warning for an ingress controller's or the platform's, else info. A LoadBalancer Service has no address, or an Ingress was refused one.",
  graceSeconds: 600,
  run: state =>
    state.memo(waitingForAddress).map(each => describe(state, each)),
};

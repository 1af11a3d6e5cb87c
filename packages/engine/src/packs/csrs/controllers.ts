import { ClusterView } from '../../core/ClusterView';
import { describeRef, fullName, ObjectRef, refOf } from '../../core/refs';
import { contendersFor } from '../../model/contenders';
import { CertificateSigningRequest, Lease } from '../../model/kinds/core';
import { Deployment, Pod } from '../../model/kinds/workloads';
import { controlPlaneLease, leaderLeases } from '../../model/leaseHolder';
import { isExpired } from '../../model/leaseTimes';
import { isActive, isReady, isShortOfPods } from '../../model/ownership';
import {
  KUBELET_CLIENT,
  KUBELET_SERVING,
  subjectOf,
} from '../../model/requestChains';

/** A program that approves or signs requests. */
export interface Controller {
  name: string;
  /** Not known when neither its lease nor its workload can be seen. */
  alive?: boolean;
  /** Its Deployment, if that is scaled to zero: no check finds fault with one. */
  stopped?: ObjectRef;
  /** Its lease, pods and workloads: a fault in one of them explains the waiting requests. */
  objects: ObjectRef[];
  pods: Pod[];
}

/** Without its lease, a controller is known to be down only if none of its pods is ready. */
function unreadyPods(state: ClusterView, pattern: RegExp): ObjectRef[] {
  const pods = state
    .known(Pod)
    .filter(pod => isActive(pod) && pattern.test(fullName(pod.metadata)))
    .filter(pod => !pod.metadata.name.includes('-guard-'));
  return pods.some(isReady) ? [] : pods.map(refOf);
}

function ofLease(
  state: ClusterView,
  name: string,
  lease: Lease | undefined,
): Controller {
  if (!lease)
    return {
      name,
      objects: unreadyPods(
        state,
        new RegExp(`^(kube-system|openshift-${name})/${name}-`),
      ),
      pods: [],
    };
  const alive =
    Boolean(lease.spec.holderIdentity) && !isExpired(lease, state.now);
  const { pods } = contendersFor(state, lease);
  return {
    name,
    alive,
    pods,
    objects: alive ? [] : [lease, ...pods].map(refOf),
  };
}

/** A controller found by its lease's or its Deployment's name. */
function find(
  state: ClusterView,
  pattern: RegExp,
  name?: string,
): Controller | undefined {
  const isMatch = ({
    metadata,
  }: {
    metadata: { namespace?: string; name: string };
  }) => pattern.test(`${metadata.namespace}/${metadata.name}`);
  const lease = state.memo(leaderLeases).find(isMatch);
  const deployment = state.known(Deployment).find(isMatch);
  const workload =
    deployment && isShortOfPods(deployment) ? [refOf(deployment)] : [];
  const stopped =
    deployment?.spec.replicas === 0 ? refOf(deployment) : undefined;
  if (lease) {
    const controller = ofLease(
      state,
      name ?? deployment?.metadata.name ?? lease.metadata.name,
      lease,
    );
    return {
      ...controller,
      stopped,
      objects: controller.alive ? [] : [...controller.objects, ...workload],
    };
  }
  if (!deployment) {
    const objects = unreadyPods(state, pattern);
    return objects.length
      ? { name: name ?? objects[0].name, alive: false, objects, pods: [] }
      : undefined;
  }
  const alive = (deployment.status.readyReplicas ?? 0) > 0;
  return {
    name: name ?? deployment.metadata.name,
    alive,
    stopped,
    objects: workload,
    pods: [],
  };
}

function controllerManager(state: ClusterView): Controller {
  const name = 'kube-controller-manager';
  return ofLease(state, name, controlPlaneLease(state, name));
}

export function isBuiltInSigner(signer: string): boolean {
  return signer.startsWith('kubernetes.io/');
}

/** A signer's name holds its maker's domain, as `issuers.cert-manager.io/…` does. */
function bySignerName(
  state: ClusterView,
  signer: string,
): Controller | undefined {
  const maker = signer.split('/')[0].split('.').at(-2) ?? '';
  return /^[a-z0-9-]{4,}$/.test(maker)
    ? find(state, new RegExp(`/${maker}(-controller)?$`))
    : undefined;
}

export function signerOf(
  state: ClusterView,
  signer: string,
): Controller | undefined {
  return isBuiltInSigner(signer)
    ? controllerManager(state)
    : bySignerName(state, signer);
}

/** OpenShift's joining hosts ask as this service account. */
export function isFromOpenShiftBootstrapper(
  request: CertificateSigningRequest,
): boolean {
  return request.spec.username?.endsWith(':node-bootstrapper') ?? false;
}

/** Who is meant to approve a request; nothing if it takes a person. */
export function approverOf(
  state: ClusterView,
  request: CertificateSigningRequest,
): Controller | undefined {
  const { signerName = '' } = request.spec;
  const machineApprover = () =>
    find(state, /machine-approver/, 'the machine approver');
  if (signerName === KUBELET_CLIENT) {
    return isFromOpenShiftBootstrapper(request)
      ? (machineApprover() ?? {
          name: 'the machine approver',
          objects: [],
          pods: [],
        })
      : controllerManager(state);
  }
  if (signerName === KUBELET_SERVING)
    return (
      machineApprover() ??
      find(state, /(csr|cert)-approver/) ??
      // A provider's own approver, such as EKS's, shows only as a lease.
      find(state, /^kube-system\/.*certificates-controller$/)
    );
  if (/^system:(ovn-node|multus):/.test(subjectOf(request))) {
    return find(
      state,
      /ovnkube-identity|network-node-identity/,
      'ovnkube-identity (network-node-identity)',
    );
  }
  return isBuiltInSigner(signerName)
    ? undefined
    : bySignerName(state, signerName);
}

/** "X, which is running". */
export function describeController({
  name,
  alive,
  stopped,
}: Controller): string {
  if (alive === undefined) return name;
  if (!alive && stopped)
    return `${name}, which is down: ${describeRef(stopped)} is scaled to zero`;
  return `${name}, which is ${alive ? 'running' : 'down'}`;
}

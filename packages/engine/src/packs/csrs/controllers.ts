import { ClusterView } from '../../core/ClusterView';
import { KubeObject } from '../../core/Kind';
import {
  describeRef,
  fullName,
  ObjectRef,
  refOf,
  refsOf,
} from '../../core/refs';
import {
  KUBELET_CLIENT,
  KUBELET_SERVING,
  subjectOf,
} from '../../model/certificateRequests';
import { contendersFor } from '../../model/contenders';
import { CertificateSigningRequest, Lease } from '../../model/kinds/core';
import { Deployment, Pod } from '../../model/kinds/workloads';
import { controlPlaneLease, isHeld, leaderLeases } from '../../model/leases';
import { isActive, isReady, isShortOfPods } from '../../model/ownership';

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

export const MACHINE_APPROVER = 'the machine approver';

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
  if (!lease) {
    const pattern = new RegExp(`^(kube-system|openshift-${name})/${name}-`);
    return { name, objects: unreadyPods(state, pattern), pods: [] };
  }
  const alive = isHeld(lease, state.now);
  const { pods } = contendersFor(state, lease);
  return { name, alive, pods, objects: alive ? [] : refsOf(lease, pods) };
}

/** A controller found by its lease's or its Deployment's name. */
function find(
  state: ClusterView,
  pattern: RegExp,
  name?: string,
): Controller | undefined {
  const isMatch = ({ metadata }: KubeObject) =>
    pattern.test(fullName(metadata));
  const lease = state.memo(leaderLeases).find(isMatch);
  const deployment = state.known(Deployment).find(isMatch);
  const workload =
    deployment && isShortOfPods(deployment) ? [refOf(deployment)] : [];
  const stopped =
    deployment?.spec.replicas === 0 ? refOf(deployment) : undefined;
  const shown = name ?? deployment?.metadata.name;
  if (lease) {
    const found = ofLease(state, shown ?? lease.metadata.name, lease);
    const objects = found.alive ? [] : [...found.objects, ...workload];
    return { ...found, stopped, objects };
  }
  const alive = (deployment?.status.readyReplicas ?? 0) > 0;
  const objects = deployment ? workload : unreadyPods(state, pattern);
  if (!deployment && !objects.length) return undefined;
  return { name: shown ?? objects[0].name, alive, stopped, objects, pods: [] };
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
    find(state, /machine-approver/, MACHINE_APPROVER);
  if (signerName === KUBELET_CLIENT) {
    return isFromOpenShiftBootstrapper(request)
      ? (machineApprover() ?? { name: MACHINE_APPROVER, objects: [], pods: [] })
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

const SIGNING_OFF =
  /^--cluster-signing-.*=$|^--controllers=.*-(csrsigning|certificatesigningrequest-signing)/;

/** What in the controller manager's flags keeps it from signing. */
export function signingFlaw(pod: Pod | undefined): string | undefined {
  const flaw = pod?.spec.containers
    .flatMap(each => each.args)
    .find(flag => SIGNING_OFF.test(flag));
  return (
    flaw &&
    `Pod ${pod?.metadata.name} runs with ${flaw}, which turns signing off.`
  );
}

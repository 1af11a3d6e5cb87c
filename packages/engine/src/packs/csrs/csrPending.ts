import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct, uniqueBy } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { createdAt } from '../../core/objects';
import { listed, sentences } from '../../core/prose';
import { refsOf } from '../../core/refs';
import { formatMoment } from '../../core/time';
import {
  KUBELET_CLIENT,
  KUBELET_SERVING,
  nodeOfRequest,
  subjectOf,
} from '../../model/certificateRequests';
import { CertificateSigningRequest, Node } from '../../model/kinds/core';
import {
  approverOf,
  Controller,
  describeController,
  isFromOpenShiftBootstrapper,
  MACHINE_APPROVER,
} from './controllers';
import { groupFinding, RequestGroup, requestGroups } from './requestGroups';

/** The machine approver stops while this many more requests are pending than there are nodes. */
const MACHINE_APPROVER_MARGIN = 100;

/** The machine approver passes over a host whose Node exists already. */
function takesAPerson(
  state: ClusterView,
  request: CertificateSigningRequest,
): boolean {
  return (
    isFromOpenShiftBootstrapper(request) &&
    state.get(Node, nodeOfRequest(request) ?? '').state === 'found'
  );
}

function whyNotApproved(
  state: ClusterView,
  request: CertificateSigningRequest,
  approver: Controller | undefined,
  pending: number,
): string | undefined {
  const { signerName, username } = request.spec;
  if (takesAPerson(state, request))
    return 'The Node exists already, so its certificate has expired, as when a cluster was switched off; approving that takes a person.';
  if (approver?.alive === false) return undefined;
  if (signerName === KUBELET_SERVING && username !== subjectOf(request)) {
    return `The requester does not match the subject, ${subjectOf(request)}, and approvers pass over such a request: check how the node's identity is mapped (on EKS, aws-auth).`;
  }
  if (approver?.name === MACHINE_APPROVER) {
    if (pending > state.known(Node).length + MACHINE_APPROVER_MARGIN)
      return 'It stops approving altogether while this many are pending.';
    if (!isFromOpenShiftBootstrapper(request))
      return 'It approves only names and addresses that the Machine has.';
    return 'It approves only a host with a Machine under 2 hours old; others take a person.';
  }
  if (signerName !== KUBELET_CLIENT) return undefined;
  const [right, binding] = username?.startsWith('system:node:')
    ? ['selfnodeclient', 'certificate-rotation']
    : ['nodeclient', 'bootstrap'];
  return `It approves only a requester that may create certificatesigningrequests/${right} (kubeadm's binding: kubeadm:node-autoapprove-${binding}).`;
}

function pendingFinding(
  state: ClusterView,
  group: RequestGroup,
  all: RequestGroup[],
): Finding {
  const { signer, requests, newest, label } = group;
  const approver = approverOf(state, newest);
  const pending = all.reduce((sum, each) => sum + each.requests.length, 0);
  const requesters = distinct(
    requests.toReversed().map(each => each.spec.username),
  );
  // Two signers' requests that wait for one approver are one fault.
  const sibling = all.find(
    other =>
      other.signer === KUBELET_CLIENT &&
      approver &&
      approverOf(state, other.newest)?.name === approver.name,
  );
  const ofKubelet =
    signer === KUBELET_CLIENT && !isFromOpenShiftBootstrapper(newest);
  return {
    ...groupFinding(group),
    values: { signer, case: ofKubelet ? 'kubelet-client' : 'other' },
    title: `${label} ${requests.length === 1 ? 'is' : 'are'} not being approved`,
    effect: 'certificate requests are not approved',
    explanation: sentences(
      `${label} to signer ${signer}, from ${listed(requesters, 2)}, ${requests.length === 1 ? 'has' : 'have'} been pending since ${formatMoment(createdAt(requests[0]) ?? state.now)}.`,
      approver
        ? `The approver is ${describeController(approver)}.`
        : 'Nothing built in approves these, and no approver was found.',
      whyNotApproved(state, newest, approver, pending),
      group.consequence,
    ),
    meanwhile: `${label} ${requests.length === 1 ? 'is' : 'are'} waiting for approval.`,
    // An approver may be down because its own node waits for a certificate.
    role: signer === KUBELET_CLIENT ? 'root' : undefined,
    dependsOn: refsOf(
      uniqueBy(requests.toReversed(), each => each.spec.username)
        .slice(0, 5)
        .filter(each => !takesAPerson(state, each))
        .flatMap(each => approverOf(state, each)?.objects ?? []),
      sibling !== group && sibling?.newest,
    ),
  };
}

export const csrPending: Check = {
  id: 'csr-pending',
  acceptsRows: true,
  subject: 'certificates',
  finds:
    'Warning. Requests to one signer wait for approval. Says who should approve, and whether it runs.',
  graceSeconds: 900,
  run: state =>
    requestGroups(state, 'Pending').map((group, _, all) =>
      pendingFinding(state, group, all),
    ),
};

import { ClusterView } from '../../core/ClusterView';
import { distinct, uniqueBy } from '../../core/collections';
import { Evidence, evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { createdAt } from '../../core/objects';
import { listed, plural, sentences } from '../../core/prose';
import { refOf } from '../../core/refs';
import {
  KUBELET_CLIENT,
  KUBELET_SERVING,
  nodeOfRequest,
  openRequests,
  RequestState,
  requestState,
  subjectOf,
} from '../../model/certificateRequests';
import { CertificateSigningRequest } from '../../model/kinds/core';

/** Open requests in one state for one signer. */
export interface RequestGroup {
  signer: string;
  /** Oldest first. */
  requests: CertificateSigningRequest[];
  newest: CertificateSigningRequest;
  /** "3 CSRs for worker-1 and worker-2", or "CSR NAME for worker-1". */
  label: string;
  /** What it means for a node that they get no certificate. */
  consequence?: string;
}

const EFFECTS: Record<string, string | undefined> = {
  [KUBELET_SERVING]:
    'Without a serving certificate, logs, exec and metrics fail for that node.',
  [KUBELET_CLIENT]:
    'Without it a new node cannot join, and a present one drops out when its certificate ends.',
};

/** The open requests in one state, by signer. */
export function requestGroups(
  state: ClusterView,
  wanted: RequestState,
): RequestGroup[] {
  const requests = state
    .memo(openRequests)
    .filter(each => requestState(each) === wanted);
  const bySigner = Map.groupBy(
    requests,
    each => each.spec.signerName ?? 'kubernetes.io/legacy-unknown',
  );
  return [...bySigner].map(([signer, group]) => {
    const subjects = distinct(
      group.map(each => nodeOfRequest(each) ?? subjectOf(each)),
    );
    const count =
      group.length === 1
        ? `CSR ${group[0].metadata.name}`
        : plural(group.length, 'CSR');
    return {
      signer,
      requests: group,
      newest: group[group.length - 1],
      label: `${count} for ${listed(subjects)}`,
      consequence: EFFECTS[signer],
    };
  });
}

export function requestEvidence(request: CertificateSigningRequest): Evidence {
  const { username, requested } = request.spec;
  const decision = request.status.conditions.at(-1);
  const text = sentences(
    `${requestState(request)}: ${username} asks for ${subjectOf(request)}${requested?.names.length ? ` (${listed(requested.names, 5)})` : ''}.`,
    decision && `${decision.reason}: ${decision.message ?? ''}`,
  );
  return evidence(request, text, createdAt(request));
}

/** The parts that every finding about a group shares. It is about the newest: kubelets forget the rest. */
export function groupFinding({
  signer,
  requests,
  newest,
}: RequestGroup): Omit<Finding, 'title' | 'explanation'> {
  return {
    object: refOf(newest),
    identity: signer,
    severity: 'warning',
    since: createdAt(requests[0]),
    alsoAbout: requests.map(refOf),
    evidence: uniqueBy(requests.toReversed(), subjectOf)
      .slice(0, 5)
      .map(requestEvidence),
    values: { signer, node: nodeOfRequest(newest) },
  };
}

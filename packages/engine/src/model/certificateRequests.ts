import type { CertificateRequestRow } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { groupsOf } from '../core/collections';
import { byCreation, createdAt } from '../core/objects';
import { isWithin, MINUTE } from '../core/time';
import { CertificateSigningRequest, Node } from './kinds/core';

export type RequestState = CertificateRequestRow['state'];

/** Old API servers leave out a condition's status; it is then true. */
export function decisionOf(
  request: CertificateSigningRequest,
  type: string,
): CertificateSigningRequest['status']['conditions'][number] | undefined {
  return request.status.conditions.find(
    each => each.type === type && each.status !== 'False',
  );
}

/** A request has no phase field, and a failed one keeps its `Approved`. */
export function requestState(request: CertificateSigningRequest): RequestState {
  if (request.status.issued) return 'Issued';
  const states = ['Denied', 'Failed', 'Approved'] as const;
  return states.find(type => decisionOf(request, type)) ?? 'Pending';
}

export const KUBELET_CLIENT = 'kubernetes.io/kube-apiserver-client-kubelet';
export const KUBELET_SERVING = 'kubernetes.io/kubelet-serving';

/**
 * A kubelet asks again every 15 minutes. An issued request is collected after
 * an hour and a pending one after a day, so by then silence means success.
 */
const KUBELET_STOPPED_ASKING = 65 * MINUTE;

export function subjectOf({
  spec,
  metadata,
}: CertificateSigningRequest): string {
  return spec.requested?.commonName ?? spec.username ?? metadata.name;
}

/** The node that a request is for: subjects read `system:node:NAME`, `system:ovn-node:NAME` and the like. */
export function nodeOfRequest(
  request: CertificateSigningRequest,
): string | undefined {
  return /^system:(?:[\w-]*node|multus):([^:]+)$/.exec(subjectOf(request))?.[1];
}

/** The requests of each signer and subject, oldest first. */
export function requestChains(
  state: ClusterView,
): CertificateSigningRequest[][] {
  const requests = state.known(CertificateSigningRequest).toSorted(byCreation);
  return groupsOf(
    requests,
    each => `${each.spec.signerName}|${subjectOf(each)}`,
  );
}

function isAbandoned(
  state: ClusterView,
  newest: CertificateSigningRequest,
): boolean {
  const node = nodeOfRequest(newest);
  if (!node) return false;
  if (
    !isWithin(createdAt(newest) ?? state.now, KUBELET_STOPPED_ASKING, state.now)
  )
    return true;
  // A node files for a serving certificate once it has registered, so this one has left.
  const byItself =
    newest.spec.signerName === KUBELET_SERVING &&
    newest.spec.username === subjectOf(newest);
  return (
    byItself &&
    state.known(Node).length > 0 &&
    state.get(Node, node).state === 'missing' &&
    !isWithin(createdAt(newest), 16 * MINUTE, state.now)
  );
}

/** Requests that somebody still waits for: not issued, not followed by an issued one, and not given up. */
export function openRequests(state: ClusterView): CertificateSigningRequest[] {
  return state
    .memo(requestChains)
    .map(chain =>
      chain.slice(
        chain.findLastIndex(each => requestState(each) === 'Issued') + 1,
      ),
    )
    .filter(
      chain => chain.length && !isAbandoned(state, chain[chain.length - 1]),
    )
    .flat()
    .sort(byCreation);
}

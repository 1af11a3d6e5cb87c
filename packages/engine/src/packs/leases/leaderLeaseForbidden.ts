import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { present } from '../../core/collections';
import { evidence, logEvidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { listed, sentences } from '../../core/prose';
import { describeRef, fullName, ref, refsOf } from '../../core/refs';
import { SECOND } from '../../core/time';
import { isRbacOff } from '../../model/isRbacOff';
import { Lease } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { lapsedLeases } from '../../model/lapsedLeases';
import { isReady } from '../../model/ownership';
import { lastWordsOf, podTroubles } from '../../model/podTrouble';
import { leaseRights } from './leaseRights';

const REFUSAL =
  /leases\.coordination\.k8s\.io (?:\\?"([^"\\]+)\\?" )?is forbidden: User \S+ cannot (\w+) resource .{0,80}? in the namespace \\?"([^"\\]+)/;

function refusalOf(
  pod: Pod,
): { text: string; verb: string; name: string; namespace: string } | undefined {
  const match = pod.status.containerStatuses
    .map(each => REFUSAL.exec(lastWordsOf(pod, each) ?? ''))
    .find(Boolean);
  if (!match) return undefined;
  const [text, name = '', verb, namespace] = match;
  return { text: `${text}"`, name, verb, namespace };
}

function forbidden(
  state: ClusterView,
  pod: Pod,
  lease: { namespace?: string; name: string },
  since?: number,
): Finding | [] {
  const { serviceAccountName: name } = pod.spec;
  const { namespace } = pod.metadata;
  if (!name || !namespace) return [];
  const refusal = refusalOf(pod);
  const account = ref('ServiceAccount', name, namespace);
  const { lacking, role, complete } = leaseRights(state, account, lease);
  const verbs = refusal && !role ? [refusal.verb] : lacking;
  if (!verbs.length || !(refusal || role || complete)) return [];
  const missing = listed(verbs);
  return {
    object: account,
    severity: 'warning',
    title: `${describeRef(account)} may not ${missing} leases`,
    explanation: sentences(
      `Pod ${pod.metadata.name} runs as ${describeRef(account)}, which may not ${missing} leases in ${lease.namespace}.`,
      role
        ? `${describeRef(role)} names leases, but does not grant that.`
        : 'No role that is bound to it grants that.',
      `So it cannot hold ${fullName(lease)} and does no work, though it may look Running and Ready.`,
    ),
    evidence: present(
      refusal && logEvidence(pod, refusal.text),
      evidence(
        role ?? account,
        `Lacks ${missing} on leases.coordination.k8s.io`,
      ),
    ),
    since,
    explains: refsOf(ref(Lease, lease.name, lease.namespace), refusal && pod),
    values: {
      lease: lease.name,
      leaseNamespace: lease.namespace,
      role: `lease-for-${namespace}-${name}`,
      user: `system:serviceaccount:${namespace}:${name}`,
    },
  };
}

export const leaderLeaseForbidden: Check = {
  id: 'leader-lease-forbidden',
  subject: 'leases',
  finds:
    "Warning. The holder's service account lacks `get` or `update` on the lease.",
  graceSeconds: 180,
  run(state) {
    if (isRbacOff(state)) return [];
    const idle = state
      .memo(lapsedLeases)
      // Waiting for a handover is no reason to read every binding in the cluster.
      .filter(
        ({ lease, renewed }) =>
          state.now - renewed >
          3 * SECOND * (lease.spec.leaseDurationSeconds ?? 0),
      )
      .flatMap(({ lease, pods, renewed }) => {
        const pod = pods.find(isReady);
        return pod ? forbidden(state, pod, lease.metadata, renewed) : [];
      });
    const exiting = state.memo(podTroubles).flatMap(({ pod, since }) => {
      const refusal = refusalOf(pod);
      return refusal ? forbidden(state, pod, refusal, since) : [];
    });
    return [...exiting, ...idle];
  },
};

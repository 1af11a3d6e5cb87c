import type { Subject } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from './ClusterView';
import { Finding } from './Finding';
import { Kind } from './Kind';
import { ObjectRef } from './refs';
import { TextMap } from './shape';

/** A part of the platform that a pack knows by its workloads' labels, wherever it is installed. */
export interface PlatformComponent {
  /** As people call it: "CoreDNS". */
  name: string;
  subject: Subject;
  /**
   * Its Deployments, DaemonSets and StatefulSets have all the labels of one of these, and
   * their pods are theirs. A live source watches by each one's first label, so put the rarest first.
   */
  labels: readonly TextMap[];
  /** Further labels, which cost no watch: they find only DaemonSets, and workloads that are read anyway. */
  otherLabels?: readonly TextMap[];
  /** For an agent with a pod on each node, on which that node's other pods rely. */
  onEachNode?: {
    /** Follows "pods on node X": "have no DNS". */
    effect: string;
    /** Pods on the host's network rely on it too. */
    servesHost?: boolean;
  };
  /** What follows when none of its pods is ready, as a clause: "no name resolves in the cluster". */
  effect: string;
  /** Tenants keep their resources in its namespace, so those do not count as the platform's. */
  hostsTenants?: boolean;
  /** How bad that is. By default, a warning. */
  severity?: 'warning' | 'critical';
  /** What its finding says besides, such as whom it reaches. */
  whenDown?(state: ClusterView, workload: ObjectRef): Partial<Finding>;
  /**
   * The objects that are waiting for it, or count on it. Its outage explains their faults,
   * and while there are any, it is a fault that it is scaled to zero.
   */
  neededBy?(state: ClusterView): ObjectRef[];
  /** While something needs it, it is a fault that it has no workload of this kind. Only for one whose labels never vary, and that cannot run outside the cluster. */
  mustExist?: Kind;
}

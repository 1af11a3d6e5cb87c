import { apiServer } from './apiServer';
import { certificates } from './certificates';
import { leases } from './leases';
import { nodes } from './nodes';
import { olm } from './olm';
import { openshift } from './openshift';
import { workloads } from './workloads';

export interface Scenario {
  name: string;
  /** Laid over the baseline cluster. */
  objects: unknown[];
  probes?: object;
  /** The diagnosis hangs on no node being Ready. */
  noReadyNode?: boolean;
  /** Kinds that are left out, the baseline's too. */
  unread?: string[];
  /** As `headlines` gives them. None: the cluster is quiet. */
  incidents?: string[];
  /** In the incidents' titles and explanations, or in a quiet cluster's activity. */
  says?: string[];
  /** A real API server takes these objects as they are. */
  live?: boolean;
}

/** Situations by subject, with their right diagnosis. */
export const scenarios: Record<string, Scenario[]> = {
  olm,
  openshift,
  certificates,
  leases,
  apiServer,
  nodes,
  workloads,
};

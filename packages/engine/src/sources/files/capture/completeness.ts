import { Kind } from '../../../core/Kind';
import { isRecord, text } from '../../../core/shape';
import { timeOf } from '../../../core/time';
import {
  APIService,
  CustomResourceDefinition,
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../../../model/kinds/apiServer';
import { Event, Lease, Namespace, Node } from '../../../model/kinds/core';
import {
  DaemonSet,
  Deployment,
  Job,
  Pod,
  StatefulSet,
} from '../../../model/kinds/workloads';
import {
  CatalogSource,
  ClusterServiceVersion,
  InstallPlan,
  OperatorGroup,
  Subscription,
} from '../../../packs/olm/kinds';
import { ClusterOperator } from '../../../packs/openshift/kinds';
import { RawObject } from './asObject';

/** Supporting kinds in which a check can find a fault without any other object. */
const CAN_FAIL: readonly Kind[] = [
  Pod,
  Deployment,
  DaemonSet,
  StatefulSet,
  Job,
  CustomResourceDefinition,
];

/** What people write by hand to install something. */
const IN_MANIFESTS: readonly Kind[] = [
  ...CAN_FAIL,
  Namespace,
  APIService,
  ValidatingWebhookConfiguration,
  MutatingWebhookConfiguration,
  Subscription,
  OperatorGroup,
  CatalogSource,
];

/** The API server never returns these without a status. */
const WITH_STATUS: readonly Kind[] = [
  ...CAN_FAIL,
  Node,
  APIService,
  Namespace,
  ClusterOperator,
];

/** What a whole status has, where keys come sorted: a phase, or these conditions. */
const WITH_PHASE: readonly Kind[] = [
  Pod,
  Namespace,
  ClusterServiceVersion,
  InstallPlan,
];
const PHASE =
  /^(?:Pending|Running|Succeeded|Failed|Unknown|Active|Terminating|InstallReady|Installing|Replacing|Deleting|Planning|RequiresApproval|Complete)$/;
const CONDITIONS: Record<string, string[] | undefined> = {
  Node: ['Ready'],
  APIService: ['Available'],
  ClusterOperator: ['Available', 'Degraded'],
};

function isStored({ metadata }: RawObject): boolean {
  return Boolean(
    metadata.uid || metadata.resourceVersion || metadata.creationTimestamp,
  );
}

/** Signs of a fault whose cause lies in pods or events. No check reports them alone. */
const UNEXPLAINED =
  /^(?:(?:Available|Progressing|Established|NamesAccepted)=False|Failed=True)$/;

function hasUnexplainedFault({ status }: RawObject): boolean {
  const conditions = isRecord(status) && status.conditions;
  const signs = (Array.isArray(conditions) ? conditions : [])
    .filter(isRecord)
    .map(each => `${text(each.type)}=${text(each.status)}`);
  return (
    signs.some(sign => UNEXPLAINED.test(sign)) &&
    !signs.includes('ReplicaFailure=True')
  );
}

/** Whether a check could find it at fault. A manifest says nothing of any cluster. */
export function isSubject(kind: Kind, raw: RawObject): boolean {
  if (
    kind.read !== 'watch' &&
    (!CAN_FAIL.includes(kind) || hasUnexplainedFault(raw))
  )
    return false;
  if (!raw.kind || !IN_MANIFESTS.includes(kind)) return true;
  const hasStatus = isRecord(raw.status) && Object.keys(raw.status).length > 0;
  return hasStatus || isStored(raw);
}

/** Whether a YAML document lacks the end that kubectl always writes. Keys come sorted. */
export function lacksItsEnd(kind: Kind, raw?: RawObject): boolean {
  if (!raw?.metadata.name) return true;
  if (!isStored(raw)) return false;
  const { spec, status } = raw;
  if (kind === Event) return raw.type !== 'Normal' && raw.type !== 'Warning';
  if (kind === Lease)
    return (
      !isRecord(spec) ||
      (Boolean(spec.holderIdentity ?? spec.acquireTime) &&
        !timeOf(text(spec.renewTime)))
    );
  if (isRecord(status)) {
    const conditions: unknown[] = Array.isArray(status.conditions)
      ? status.conditions
      : [];
    const types = conditions.map(
      each => isRecord(each) && (each.type ?? each.phase),
    );
    return (
      (WITH_PHASE.includes(kind) && !PHASE.test(text(status.phase) ?? '')) ||
      !types.every(Boolean) ||
      !(CONDITIONS[kind.kind] ?? []).every(type => types.includes(type))
    );
  }
  // A CSV has no status until OLM has seen it.
  if (kind === ClusterServiceVersion)
    return !isRecord(raw.spec) || raw.spec.version === undefined;
  return WITH_STATUS.includes(kind);
}

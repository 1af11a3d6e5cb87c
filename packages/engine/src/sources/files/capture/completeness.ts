import { Kind, KINDS } from '../../../state/kinds';
import { isRecord } from '../../../state/shapes/shape';

type Fields = Record<string, unknown>;
type RawObject = Fields & { metadata: Fields };

/** Supporting kinds in which a check can find a fault without any other object. */
const CAN_FAIL: readonly Kind[] = [
  'Pod',
  'Deployment',
  'DaemonSet',
  'StatefulSet',
  'Job',
  'CustomResourceDefinition',
];

/** What people write by hand to install something. */
const IN_MANIFESTS: readonly Kind[] = [
  ...CAN_FAIL,
  'Namespace',
  'APIService',
  'ValidatingWebhookConfiguration',
  'MutatingWebhookConfiguration',
  'Subscription',
  'OperatorGroup',
  'CatalogSource',
];

/** The API server never returns these without a status. */
const WITH_STATUS: readonly Kind[] = [...CAN_FAIL, 'Node', 'APIService'];

function isStored({ metadata }: RawObject): boolean {
  return Boolean(
    metadata.uid || metadata.resourceVersion || metadata.creationTimestamp,
  );
}

/** Whether a check could find it at fault. A manifest says nothing of any cluster. */
export function isSubject(kind: Kind, raw: RawObject): boolean {
  if (KINDS[kind].use !== 'watched' && !CAN_FAIL.includes(kind)) return false;
  if (!raw.kind || !IN_MANIFESTS.includes(kind)) return true;
  const hasStatus = isRecord(raw.status) && Object.keys(raw.status).length > 0;
  return hasStatus || isStored(raw);
}

/** Whether a YAML document lacks the end that kubectl always writes. Keys come sorted. */
export function lacksItsEnd(kind: Kind, raw?: RawObject): boolean {
  if (!raw?.metadata.name) return true;
  if (!isStored(raw) || isRecord(raw.status)) return false;
  // A CSV has no status until OLM has seen it.
  if (kind === 'ClusterServiceVersion')
    return !isRecord(raw.spec) || raw.spec.version === undefined;
  return WITH_STATUS.includes(kind);
}

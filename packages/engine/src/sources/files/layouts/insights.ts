import { ref } from '../../../core/refs';
import { Registry } from '../../../core/Registry';
import { isRecord, text } from '../../../core/shape';
import { timeOf } from '../../../core/time';
import { Pod } from '../../../model/kinds/workloads';
import { DumpLayout, FileRole, ObjectsRole } from './FileRole';

type Fields = Record<string, unknown>;

const PATH = /^((?:.*?\/)??)((?:config|conditional)\/.+?)(\.json|\.log)?$/;
const POD_LOG = /^config\/pod\/([^/]+)\/logs\/([^/]+)\/[^/]+$/;
const CONDITIONAL_LOG =
  /^conditional\/namespaces\/([^/]+)\/pods\/([^/]+)\/containers\/[^/]+\/logs[^/]*\/[^/]+$/;

/** The archive keeps a request under Go's field names, with its subject blanked out. */
function toRequest({ ObjectMeta, Spec, Status }: Fields): Fields {
  const { Username, Groups, SignerName } = Object(Spec);
  const { Conditions, Cert } = Object(Status);
  return {
    metadata: ObjectMeta,
    spec: { username: Username, groups: Groups, signerName: SignerName },
    status: { conditions: Conditions, issued: isRecord(Cert) || undefined },
  };
}

/** Of a CSV the archive keeps its history, under the name `package.namespace`. */
function toCsv({
  name,
  version,
  csv_conditions: conditions,
}: Fields): Fields | undefined {
  const [, operator, namespace] =
    /^(.+)\.([^.]+)$/.exec(text(name) ?? '') ?? [];
  if (!operator || !Array.isArray(conditions) || !conditions.length)
    return undefined;
  return {
    metadata: {
      name: [operator, text(version)].filter(Boolean).join('.'),
      namespace,
    },
    spec: { version: text(version)?.replace(/^v/, '') },
    status: { ...Object(conditions.at(-1)), conditions },
  };
}

const FILES: [RegExp, string, ObjectsRole['convert']?][] = [
  [/^config\/node\/[^/]+$/, 'Node'],
  [/^config\/pod\/[^/]+\/[^/]+$/, 'Pod'],
  [/^conditional\/namespaces\/[^/]+\/pods\/[^/]+\/[^/]+$/, 'Pod'],
  [/^config\/clusteroperator\/[^/]+$/, 'ClusterOperator'],
  [/^config\/version$/, 'ClusterVersion'],
  [/^config\/machineconfigpools\/[^/]+$/, 'MachineConfigPool'],
  [
    /^config\/mutatingwebhookconfigurations\/[^/]+$/,
    'MutatingWebhookConfiguration',
  ],
  [
    /^config\/validatingwebhookconfigurations\/[^/]+$/,
    'ValidatingWebhookConfiguration',
  ],
  [/^config\/pdbs\/.+$/, 'PodDisruptionBudget'],
  [/^config\/subscriptions\/[^/]+\/[^/]+$/, 'Subscription'],
  [
    /^config\/certificatesigningrequests\/[^/]+$/,
    'CertificateSigningRequest',
    toRequest,
  ],
  [/^config\/olm_operators$/, 'ClusterServiceVersion', toCsv],
];

function roleOf(
  registry: Registry,
  name: string,
  extension?: string,
): FileRole | undefined {
  if (extension === '.log') {
    const log = POD_LOG.exec(name) ?? CONDITIONAL_LOG.exec(name);
    return log ? { is: 'podLog', pod: ref(Pod, log[2], log[1]) } : undefined;
  }
  // The earliest archives have JSON without an extension.
  if (/\.(?:ya?ml|md|txt)$/.test(name)) return undefined;
  const [, kindName = '', convert] =
    FILES.find(([pattern]) => pattern.test(name)) ?? [];
  const kind = registry.find(kindName);
  return kind && { is: 'objects', kind, convert, whole: false };
}

/** An Insights archive, which holds a selection of each kind. */
export const insights: DumpLayout = { layout: 'insights', path: PATH, roleOf };

/** The UTC time in a name such as `insights-2024-10-24-130637.tar.gz`. */
export function timeInArchiveName(name: string): number | undefined {
  const match = /insights-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)/.exec(name);
  return match ? timeOf(`${match[1]}T${match.slice(2).join(':')}Z`) : undefined;
}

import { Complaint } from '../../core/Complaint';
import { Kind, ObjectOf } from '../../core/Kind';
import { conditionOf, createdAt } from '../../core/objects';
import { fields, listOf, text } from '../../core/shape';
import {
  conditionComplaint,
  conventionalComplaints,
} from '../../model/conventions';
import { defineResource } from '../../model/defineResource';
import { Resource } from '../../model/kinds/resource';

const link = fields({ kind: text, namespace: text, name: text });

/** These may be false or true for good, by a setting, while the object is Ready. */
const SIDE_NOTES = /^(Remediated|TestSuccess|Drifted|ArtifactOutdated)$/;

function fluxComplaints(
  object: Resource & { spec: { type?: string } },
): Complaint[] {
  // A HelmRepository of this type is only an address, which no controller reconciles.
  if (object.spec.type === 'oci') return [];
  const complaints = conventionalComplaints(object);
  const released =
    complaints.some(each => each.stage !== 'changing') &&
    conditionOf(object, 'Released', 'False');
  return complaints
    .concat(released ? conditionComplaint(released, 'failed') : [])
    .filter(each => !SIDE_NOTES.test(each.type ?? ''))
    .filter(each => !each.unattended || createdAt(object) !== undefined)
    .map((each): Complaint => {
      const isQuick = each.unattended && each.since !== undefined;
      return isQuick ? { ...each, stage: 'unready' } : each;
    })
    .sort((a, b) => rank(a) - rank(b));
}

/** Ready sums up the other conditions, but after a rollback it only says that this went well. */
function rank({ type, stage, reason = '' }: Complaint): number {
  if (stage === 'changing') return 3;
  if (type === 'Released') return 0;
  return type === 'Ready' && !reason.endsWith('Succeeded') ? 1 : 2;
}

function fluxKind<const N extends string>(
  kind: N,
  controller: string,
  [version, ...versions]: string[],
) {
  return defineResource(
    {
      kind,
      apiVersion: `${controller}.toolkit.fluxcd.io/${version}`,
      versions,
      read: 'poll',
      subject: 'gitops',
      pageSize: 250,
      spec: {
        type: text,
        targetNamespace: text,
        sourceRef: link,
        chartRef: link,
        chart: fields({ spec: fields({ sourceRef: link }) }),
        dependsOn: listOf(link),
      },
      status: { helmChart: text },
    },
    { complaints: fluxComplaints },
  );
}

const V1 = ['v1', 'v1beta2'];

export const GitRepository = fluxKind('GitRepository', 'source', V1);
export const OCIRepository = fluxKind('OCIRepository', 'source', V1);
export const HelmRepository = fluxKind('HelmRepository', 'source', V1);
export const Bucket = fluxKind('Bucket', 'source', V1);
export const HelmChart = fluxKind('HelmChart', 'source', V1);
export const Kustomization = fluxKind('Kustomization', 'kustomize', V1);
export const HelmRelease = fluxKind('HelmRelease', 'helm', [
  'v2',
  'v2beta2',
  'v2beta1',
]);

export type FluxObject = ObjectOf<ReturnType<typeof fluxKind<string>>>;

export const REPOSITORIES: Kind<FluxObject>[] = [
  GitRepository,
  OCIRepository,
  HelmRepository,
  Bucket,
];
export const SOURCES: Kind<FluxObject>[] = [...REPOSITORIES, HelmChart];
/** The kinds that apply something to a cluster. */
export const APPLIERS: Kind<FluxObject>[] = [Kustomization, HelmRelease];

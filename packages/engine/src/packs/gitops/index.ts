import { ClusterView } from '../../core/ClusterView';
import { Kind } from '../../core/Kind';
import { Pack } from '../../core/Pack';
import { listed } from '../../core/prose';
import { Deployment } from '../../model/kinds/workloads';
import { Application } from './Application';
import { applicationFailing } from './applicationFailing';
import { argoDependencyFailing } from './argoDependencyFailing';
import { argoNotReconciling } from './argoNotReconciling';
import { components } from './components';
import { fluxNotApplied, fluxSourceFailing } from './fluxChecks';
import {
  APPLIERS,
  GitRepository,
  HelmChart,
  HelmRelease,
  HelmRepository,
  Kustomization,
  OCIRepository,
  SOURCES,
} from './fluxKinds';
import { dependantsOf } from './fluxLinks';

const FLUX = [...APPLIERS, ...SOURCES];

/** Argo's other projects share its group. */
function has(state: ClusterView, kinds: Kind[]): boolean {
  return kinds.some(
    kind => state.isCovered(kind) && state.coverageOf(kind) !== 'absent',
  );
}

export const gitops: Pack = {
  id: 'gitops',
  title: 'GitOps',
  installedIf: [Application, GitRepository, ...APPLIERS].map(
    each => each.group,
  ),
  kinds: [Application, ...FLUX],
  checks: [
    argoDependencyFailing,
    argoNotReconciling,
    applicationFailing,
    fluxSourceFailing,
    fluxNotApplied,
  ],
  components,
  lookUp(state) {
    const labels = { 'app.kubernetes.io/part-of': 'flux' };
    if (has(state, FLUX)) state.list(Deployment, { labels });
  },
  usersOf: (state, object) =>
    FLUX.some(each => each.group === object.group)
      ? {
          items: dependantsOf(state, object),
          complete: APPLIERS.every(each => state.holdsAll(each)),
        }
      : undefined,
  printed: [
    {
      kind: Application,
      names: ['app', 'apps'],
      columns: ['NAME SYNC_STATUS HEALTH_STATUS | REVISION PROJECT'],
      fields: {
        SYNC_STATUS: 'status.sync.status',
        HEALTH_STATUS: 'status.health',
      },
    },
    { kind: GitRepository, names: ['gitrepo'] },
    { kind: OCIRepository, names: ['ocirepo'] },
    { kind: HelmRepository, names: ['helmrepo'] },
    {
      kind: HelmChart,
      names: ['hc'],
      columns: ['NAME CHART VERSION SOURCE_KIND SOURCE_NAME AGE READY STATUS'],
      fields: {
        SOURCE_KIND: 'spec.sourceRef.kind',
        SOURCE_NAME: 'spec.sourceRef.name',
      },
    },
    { kind: Kustomization, names: ['ks'] },
    { kind: HelmRelease, names: ['hr'] },
  ],
  cardLine: {
    subject: 'gitops',
    text: state =>
      listed([
        ...(has(state, [Application]) ? ['Argo CD'] : []),
        ...(has(state, FLUX) ? ['Flux'] : []),
      ]) || undefined,
  },
};

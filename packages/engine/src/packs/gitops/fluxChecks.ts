import { ClusterView } from '../../core/ClusterView';
import { distinct, present } from '../../core/collections';
import { Complaint } from '../../core/Complaint';
import { Finding, Likeness } from '../../core/Finding';
import { listed, sentences } from '../../core/prose';
import { Reach } from '../../core/Reach';
import { describeRef, ref, refOf, refsOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { leftAloneBy, partsOf, workloadsOf } from '../../model/controllers';
import { mentionedIn } from '../../model/mentionedIn';
import { secretNamedIn, serviceNamedIn } from '../../model/namedInError';
import { isHomeOfPlatform } from '../../model/platform';
import { resourceCheck } from '../../model/resourceCheck';
import { firstSeen, isRunning, warningsAbout } from '../../model/warnings';
import {
  helmController,
  kustomizeController,
  sourceController,
} from './components';
import {
  APPLIERS,
  FluxObject,
  HelmChart,
  Kustomization,
  SOURCES,
} from './fluxKinds';
import {
  awaitedBy,
  dependantsOf,
  prerequisitesOf,
  sourcesOf,
  targetOf,
} from './fluxLinks';
import { hostFailingIn } from './hostFailingIn';

const NO_SOURCE = /Artifact|Source|Chart|StorageOperation|Progressing/;
const NOT_SERVED =
  /\/\/source-controller|failed to download (archive|artifact)/;
const NO_ANSWER = /dial tcp|giving up after/;

interface Context {
  state: ClusterView;
  finding: Finding;
  complaint: Complaint;
}

/** Teams' objects often lie beside the controllers, so that says little. */
function isFluxHome(state: ClusterView, namespace?: string): boolean {
  return (
    namespace === 'flux-system' ||
    workloadsOf(state, sourceController).some(
      each => each.metadata.namespace === namespace,
    )
  );
}

/** Bootstrapping names the source and the Kustomization that deploy all the others for their namespace. */
function isRoot(state: ClusterView, { metadata }: FluxObject): boolean {
  return (
    metadata.name === metadata.namespace && isFluxHome(state, metadata.name)
  );
}

/** Whether these deploy for the platform, or for more than one tenant. */
function areShared(state: ClusterView, users: FluxObject[]): boolean {
  const targets = distinct(users.map(targetOf));
  return (
    targets.length > 1 ||
    users.some(each => isRoot(state, each)) ||
    targets.some(each =>
      isFluxHome(state, each)
        ? users.length > 1
        : isHomeOfPlatform(state, each),
    )
  );
}

function cutOff(state: ClusterView): Likeness {
  const [workload] = state.memoBy(partsOf, sourceController);
  return {
    key: 'flux-artifacts',
    describe: ({ length }) => ({
      object: workload ?? ref('Component', sourceController.name),
      title: `${sourceController.name} does not serve the artifacts of ${length} objects`,
    }),
  };
}

function refined(
  object: FluxObject,
  { state, finding, complaint }: Context,
  isShared: boolean,
): Partial<Finding> {
  const users = dependantsOf(state, refOf(object));
  const { stage, reason = '', message, unattended } = complaint;
  const text = finding.error?.text ?? message ?? '';
  // Each retry sets Ready anew, and to Unknown while it lasts.
  const failures = warningsAbout(state, object).filter(
    each => isRunning(each, state.now) && (each.count ?? 1) >= 3,
  );
  const since = earliest([finding.since, firstSeen(failures)]);
  const waits =
    reason === 'DependencyNotReady' || text.startsWith('dependency ');
  const isCutOff = NOT_SERVED.test(text) && NO_ANSWER.test(text);
  return {
    severity:
      (isShared || isCutOff) && (since || stage !== 'changing')
        ? 'warning'
        : 'info',
    explanation: sentences(
      finding.explanation,
      users.length && `No change reaches ${listed(users.map(describeRef), 2)}.`,
    ),
    since,
    graceSeconds: stage === 'changing' && !failures.length ? 3600 : 900,
    reach: present<Exclude<Reach, 'all'>>(
      { namespaces: distinct([object, ...users].map(targetOf)) },
      // A Kustomization may apply objects in any namespace.
      isShared && { only: `changes deployed through ${describeRef(object)}` },
    ),
    alike: isCutOff ? cutOff(state) : undefined,
    ...(!unattended && {
      dependsOn: refsOf(
        mentionedIn(state, text),
        secretNamedIn(text, object.metadata.namespace),
        isShared && serviceNamedIn(state, text),
        awaitedBy(state, object, text),
        NOT_SERVED.test(text) && state.memoBy(partsOf, sourceController),
        waits && prerequisitesOf(object),
        (waits || NO_SOURCE.test(reason || text)) && sourcesOf(object),
      ),
    }),
  };
}

function sameHost(host: string): Likeness {
  return {
    key: `flux-host|${host}`,
    describe: findings => ({
      object: ref('Component', host),
      title: `Flux cannot fetch ${findings.length} sources from ${host}`,
      explanation: `${listed(findings.map(each => describeRef(each.object)))} all fail on ${host}. ${findings[0].explanation}`,
    }),
  };
}

export const fluxSourceFailing = resourceCheck({
  id: 'flux-source-failing',
  subject: 'gitops',
  finds: 'Warning. A shared Flux source cannot be fetched.',
  acceptsRows: true,
  kinds: SOURCES,
  controller: sourceController,
  refine(source, context) {
    const { state, finding, complaint } = context;
    const { namespace } = source.metadata;
    const isChart = source.kind === HelmChart.kind;
    // Its users may all be well, and a poll drops those.
    const mayBeShared =
      !isChart &&
      complaint.stage !== 'changing' &&
      (isFluxHome(state, namespace) || isHomeOfPlatform(state, namespace));
    const listings = mayBeShared ? APPLIERS.map(each => state.list(each)) : [];
    const users = dependantsOf(state, refOf(source));
    const isShared =
      isRoot(state, source) ||
      areShared(state, users) ||
      (mayBeShared &&
        (users.some(each => isFluxHome(state, targetOf(each))) ||
          listings.every(each => !each.complete)));
    const host = !isChart && hostFailingIn(finding.error?.text);
    return {
      ...refined(source, context, isShared),
      ...(host && isShared && { alike: sameHost(host) }),
    };
  },
});

export const fluxNotApplied = resourceCheck({
  id: 'flux-not-applied',
  subject: 'gitops',
  finds:
    'Warning. A Kustomization or HelmRelease that others need is not ready.',
  acceptsRows: true,
  kinds: APPLIERS,
  refine(object, context) {
    const { state, complaint } = context;
    const users = [object, ...dependantsOf(state, refOf(object))];
    const controller =
      object.kind === Kustomization.kind ? kustomizeController : helmController;
    return {
      ...refined(object, context, areShared(state, users)),
      ...(complaint.unattended && leftAloneBy(state, controller)),
    };
  },
});

import { ClusterView } from '../../core/ClusterView';
import { uniqueBy } from '../../core/collections';
import { evidence } from '../../core/evidence';
import { Likeness } from '../../core/Finding';
import { listed, plural, quote, sentences } from '../../core/prose';
import { describeRef, ObjectRef, refsOf } from '../../core/refs';
import { nodeOutages } from '../../model/nodeOutage';
import { lastExit, PodTrouble, podTroubles } from '../../model/podTrouble';
import { byTelling, warningsAbout } from '../../model/warnings';
import { podDependencies } from './podDependencies';
import { FOUNDATIONS, NETWORK_PLUGIN, STATIC_POD } from './podNames';
import { PodVerdict } from './PodVerdict';

const SUSPECTS: Record<string, string | undefined> = {
  Pending: 'no node takes them, or the scheduler is down',
  ContainerCreating: 'the pod network, the container runtime, or storage',
};

const statusOf = ({ pod, container }: PodTrouble) =>
  container?.state.waiting?.reason ?? pod.status.phase ?? '';
const isWaiting = (trouble: PodTrouble) =>
  /^(Pending|ContainerCreating)$/.test(statusOf(trouble));
/** It has written its CNI configuration. It may be unready because a peer's node is down. */
const hasStarted = (trouble: PodTrouble) =>
  NETWORK_PLUGIN.test(trouble.pod.metadata.name) &&
  statusOf(trouble) === 'Running';

function sharedWait(status: string): Likeness {
  return {
    key: `rows|${status}`,
    describe: findings => ({
      title: `${findings.length} workloads are stuck in ${status}`,
      explanation: `${listed(findings.map(each => describeRef(each.object)))} are all in ${status}, so suspect what they share: ${SUSPECTS[status]}.`,
    }),
  };
}

function failingFoundations(state: ClusterView): PodTrouble[][] {
  const failing = state
    .memo(podTroubles)
    .filter(each => !isWaiting(each) && each.type !== 'stranded');
  return [...FOUNDATIONS, /^(openshift-)?kube-scheduler-/].map(pattern =>
    failing.filter(({ pod }) => pattern.test(pod.metadata.name)).slice(0, 20),
  );
}

function unwellClaims({ paste }: ClusterView): ObjectRef[] {
  return (paste?.signs ?? [])
    .map(each => each.object)
    .filter(each => each.kind === 'PersistentVolumeClaim')
    .slice(0, 100);
}

/** A text seldom says where a pod runs or what it waits for, so what all pods need is suspect. */
function suspects(state: ClusterView, trouble: PodTrouble): ObjectRef[] {
  const { metadata, spec } = trouble.pod;
  if (trouble.type === 'image') return [];
  const own = FOUNDATIONS.findIndex(each => each.test(metadata.name));
  const isPending = statusOf(trouble) === 'Pending';
  const others = STATIC_POD.test(metadata.name)
    ? 2
    : FOUNDATIONS.length + Number(isPending);
  const needed = state
    .memo(failingFoundations)
    .slice(0, own < 0 ? others : own)
    .flatMap((failing, index) =>
      failing.filter(
        ({ pod }) =>
          index < 2 ||
          isPending ||
          !spec.nodeName ||
          (pod.spec.nodeName ?? spec.nodeName) === spec.nodeName,
      ),
    );
  const outages =
    (!spec.nodeName && isWaiting(trouble)) || hasStarted(trouble)
      ? state.memo(nodeOutages)
      : [];
  const warnings = warningsAbout(state, trouble.pod);
  const mayLackVolume =
    isWaiting(trouble) &&
    (!warnings.length ||
      warnings.some(each => /volume/i.test(each.message ?? '')));
  const claims = mayLackVolume
    ? state
        .memo(unwellClaims)
        .filter(
          each =>
            (each.namespace ?? metadata.namespace) ===
            (metadata.namespace ?? each.namespace),
        )
    : [];
  return refsOf(
    claims,
    needed.toReversed().map(each => each.pod),
    outages.slice(0, 5).map(each => each.node),
  );
}

function rowVerdict(
  state: ClusterView,
  trouble: PodTrouble,
  subject: string,
): Partial<PodVerdict> {
  const { pod, container, type } = trouble;
  const status = statusOf(trouble);
  const exit = container && lastExit(container);
  const restarts = container?.restartCount;
  const facts = sentences(
    status === 'Running' ? 'runs but is not ready' : `is in ${status}`,
    pod.spec.nodeName && `on node ${pod.spec.nodeName}`,
    restarts && `after ${plural(restarts, 'restart')}`,
    exit?.reason &&
      `(${sentences(exit.reason, exit.exitCode !== undefined && `with exit code ${exit.exitCode}`)})`,
  );
  const warnings = uniqueBy(warningsAbout(state, pod), each => each.reason).map(
    each => each.message,
  );
  const [why] = [
    container?.state.waiting?.message?.replace(/^back-off/, 'Back-off'),
    exit?.message,
    ...warnings,
  ]
    .filter(Boolean)
    .sort(byTelling);
  return {
    ...(type === 'not-ready' && {
      fault: status === 'Running' ? 'is not ready' : `is stuck in ${status}`,
      alike: isWaiting(trouble) && !why ? sharedWait(status) : undefined,
    }),
    explanation: sentences(`${subject} ${facts}.`, why && quote(why, 420)),
    evidence: [evidence(pod, `It ${facts}.`)],
  };
}

/** The first of a workload's pods, or in a paste, the one that it says most about. */
export function mostTelling(
  state: ClusterView,
  troubles: readonly PodTrouble[],
): PodTrouble {
  const shown =
    state.paste &&
    (troubles.find(({ pod }) => warningsAbout(state, pod).length) ??
      troubles.find(({ pod }) => !state.isRow(pod)));
  return shown ?? troubles[0];
}

/** Keeps a verdict to what a pasted text shows, and ties it to the other pods there. */
export function asPastedPod(
  state: ClusterView,
  trouble: PodTrouble,
  subject: string,
  verdict: PodVerdict,
): PodVerdict {
  const { pod, type } = trouble;
  if (!state.paste || type === 'stranded') return verdict;
  const isFailingPlugin =
    NETWORK_PLUGIN.test(pod.metadata.name) && !isWaiting(trouble);
  const withoutNetwork = state
    .memo(nodeOutages)
    .filter(
      ({ node, noNetwork }) =>
        isFailingPlugin &&
        (noNetwork || (state.isRow(node) && !hasStarted(trouble))),
    );
  return {
    ...verdict,
    ...(state.isRow(pod) &&
      type !== 'unschedulable' &&
      rowVerdict(state, trouble, subject)),
    ...(withoutNetwork.length && {
      role: 'root',
      explains: refsOf(withoutNetwork.map(each => each.node)),
    }),
    dependsOn: [
      ...(verdict.dependsOn ?? podDependencies(state, trouble)),
      ...suspects(state, trouble),
    ],
  };
}

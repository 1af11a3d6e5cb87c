import { ClusterView } from '../core/ClusterView';
import { compareText, distinct } from '../core/collections';
import { clip } from '../core/prose';
import { bySince, isoTime } from '../core/time';
import { Diagnosis, JudgeOptions, Tenant } from '../core/Verdict';
import { isPlatformNamespace } from '../model/platform';
import { CausalTree } from './correlate';
import { TimedFinding } from './runChecks';
import { membersOf, runbookValuesOf, toDiagnosis } from './toDiagnosis';

const LIMIT = {
  /** So many are incidents of their own. */
  incidents: 20,
  /** So many can be looked up, in one namespace and in all. */
  inNamespace: 20,
  inCluster: 5000,
  explanation: 500,
};

/** A tree, and its findings that call for attention now. */
export interface Trouble {
  tree: CausalTree;
  alarms: TimedFinding[];
}

function namespacesOf({ tree }: Trouble): string[] {
  return distinct(membersOf(tree).map(each => each.object.namespace));
}

function toRow(cause: TimedFinding, now: number): Tenant['troubles'][number] {
  const { object, check, title, explanation, since = now } = cause;
  return {
    object,
    check: check.id,
    title: clip(title, 200),
    explanation: clip(explanation, LIMIT.explanation),
    since: isoTime(Math.min(since, now)),
    runbookId: check.runbook ?? check.id,
    runbookValues: runbookValuesOf(cause),
  };
}

/** Every namespace gets the same share of the rows, so that none crowds out another. */
function byNamespace(troubles: readonly Trouble[], now: number): Tenant[] {
  const groups = Map.groupBy(
    troubles.flatMap(each =>
      namespacesOf(each).map(namespace => ({ namespace, ...each })),
    ),
    each => each.namespace,
  );
  const share = Math.min(
    LIMIT.inNamespace,
    Math.floor(LIMIT.inCluster / groups.size),
  );
  return [...groups].map(([namespace, own], index) => ({
    namespace,
    total: own.length,
    troubles: own
      .slice(0, share || Number(index < LIMIT.inCluster))
      .map(each => toRow(each.tree.cause, now)),
  }));
}

function summaryOf(rest: readonly Trouble[], state: ClusterView): Diagnosis[] {
  const check = state.registry.checks.find(each => each.summarise);
  if (!check?.summarise || !rest.length) return [];
  const causes = rest.map(each => each.tree.cause);
  const cause: TimedFinding = {
    ...check.summarise(causes),
    check,
    fingerprint: `${check.id}|`,
    pinned: false,
    undated: false,
    dueAt: -Infinity,
  };
  const symptoms = causes.map(finding => ({ finding, parent: cause }));
  return [
    {
      ...toDiagnosis({ cause, symptoms }, [cause], state),
      // What it lists is not its effect, nor the same incident if one of them turns out to be more.
      title: cause.title,
      explanation: cause.explanation,
      fingerprints: [cause.fingerprint],
    },
  ];
}

/** Bounds the `info` troubles: the oldest few stay incidents, one more stands for the rest, and all can be looked up. */
export function summariseTenants(
  troubles: readonly Trouble[],
  state: ClusterView,
  { namespace }: JudgeOptions,
): { incidents: Diagnosis[]; tenants: Tenant[] } {
  const older = bySince(state.now);
  const rank = ({ object }: TimedFinding) =>
    Number(
      Boolean(object.namespace) &&
        !isPlatformNamespace(state, object.namespace),
    );
  const sorted = troubles
    .filter(
      each => namespace === undefined || namespacesOf(each).includes(namespace),
    )
    .map(trouble => ({
      trouble,
      cause: trouble.tree.cause,
      rank: rank(trouble.tree.cause),
    }))
    .sort(
      (a, b) =>
        a.rank - b.rank ||
        older(a.cause, b.cause) ||
        compareText(a.cause.fingerprint, b.cause.fingerprint),
    )
    .map(each => each.trouble);
  const shown = namespace === undefined ? LIMIT.incidents : sorted.length;
  return {
    incidents: [
      ...sorted
        .slice(0, shown)
        .map(({ tree, alarms }) => toDiagnosis(tree, alarms, state)),
      ...summaryOf(sorted.slice(shown), state),
    ],
    tenants: byNamespace(sorted, state.now),
  };
}

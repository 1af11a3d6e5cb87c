import type { Activity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterState } from '../core/ClusterState';
import { ClusterView } from '../core/ClusterView';
import { compareText, distinct } from '../core/collections';
import { KubeObject } from '../core/Kind';
import { clip } from '../core/prose';
import { bySeverity } from '../core/severity';
import { statusOf } from '../core/statusOf';
import { atOnce, Steps } from '../core/Steps';
import { earliest, HOUR, isoTime, isWithin } from '../core/time';
import { Judgement, JudgeOptions } from '../core/Verdict';
import { Deployment, Pod } from '../model/kinds/workloads';
import { assessCoverage } from './assessCoverage';
import { CausalTree } from './correlate';
import { findCauses } from './findCauses';
import { logActivity } from './logActivity';
import { lookAhead } from './lookAhead';
import { doubtsOf, unseenIn, withNextStep } from './pasted';
import { subjectLines } from './subjectLines';
import { summariseTenants } from './summariseTenants';
import { alarmsOf, membersOf, severityOf, toDiagnosis } from './toDiagnosis';
import { watchList } from './watchList';

const ACTIVITY_LIMIT = 50;

/** A tree without alarms is a change under way; the finding nearest its cause that can tell of it does. */
function asActivity(tree: CausalTree, now: number): Activity[] {
  const finding = membersOf(tree).find(each => each.meanwhile);
  if (!finding?.meanwhile) return [];
  const at = isoTime(Math.min(finding.since ?? now, now));
  return [{ at, text: clip(finding.meanwhile, 300), object: finding.object }];
}

/** Benign changes that ended in the last hour. */
function recentChanges(view: ClusterView): Activity[] {
  return view.registry.packs
    .flatMap(pack => pack.activity?.(view) ?? [])
    .flatMap(({ at, ...change }) =>
      at !== undefined && isWithin(at, HOUR, view.now)
        ? [{ at: isoTime(at), ...change }]
        : [],
    );
}

/** Checks, then correlation: from a cluster's state to its incidents. Pure. */
export function* judgeInSteps(
  state: ClusterState,
  now: number,
  options: JudgeOptions = {},
): Steps<Judgement> {
  const view = new ClusterView(state, now, options.platformNamespaces);
  const { packs } = state.registry;
  for (const pack of packs) pack.lookUp?.(view);
  const { namespace } = options;
  // Otherwise a live source reads only a few of the applications' pods.
  if (namespace)
    for (const kind of [Pod, Deployment])
      view.list<KubeObject>(kind, { namespace });
  const { failures, notes, firstSeen, ...causes } = yield* findCauses(
    state,
    view,
    options,
  );
  const trees = causes.trees.map(tree => ({
    tree,
    alarms: alarmsOf(tree, now),
  }));

  const { info = [], alerting = [] } = Object.groupBy(
    trees.filter(({ alarms }) => alarms.length),
    ({ tree, alarms }) =>
      severityOf(tree, alarms) === 'info' ? 'info' : 'alerting',
  );
  const { tenants, ...minor } = summariseTenants(info, view, options);
  const open = alerting.map(({ tree, alarms }) => ({
    diagnosis: withNextStep(toDiagnosis(tree, alarms, view), view),
    subjects: distinct(
      [tree.cause, ...alarms].map(each => each.subject ?? each.check.subject),
    ),
  }));
  const incidents = open
    .map(each => each.diagnosis)
    .concat(minor.incidents)
    .sort(
      (a, b) =>
        bySeverity(a, b) ||
        b.symptomCount - a.symptomCount ||
        compareText(a.since, b.since) ||
        compareText(a.id, b.id),
    );

  yield;

  const activity = [
    ...trees
      .filter(({ alarms }) => !alarms.length)
      .flatMap(({ tree }) => asActivity(tree, now)),
    ...recentChanges(view),
    ...logActivity(view),
  ].sort((a, b) => compareText(b.at, a.at) || compareText(a.text, b.text));

  const assessed = assessCoverage(
    state,
    [...failures.values()],
    doubtsOf(view),
  );
  const { blindSpot, coverage } = assessed;
  const unchecked = [...assessed.unchecked, ...notes, ...unseenIn(view)];
  const watching = watchList(
    trees.map(each => each.tree),
    now,
  );
  const status = statusOf(incidents, blindSpot !== undefined);
  return {
    status,
    partial: assessed.partial || unchecked.length > 0,
    ...(status === 'unknown' && { error: blindSpot }),
    ...(blindSpot && { blindSpot }),
    incidents,
    ...(tenants.length && { tenants }),
    ...(watching.length && { watching }),
    ...(unchecked.length && { unchecked }),
    activity: activity.slice(0, ACTIVITY_LIMIT),
    coverage,
    subjects: subjectLines(
      view,
      open,
      [...failures.keys()].map(check => check.subject),
    ),
    ...lookAhead(
      view.withoutRows(),
      { incidents, trees: causes.trees, blindSpot },
      options,
    ),
    queries: view.queries,
    firstSeen,
    nextAt: earliest(
      trees
        .flatMap(({ tree }) => membersOf(tree))
        .map(each => (each.dueAt > now ? each.dueAt : undefined)),
    ),
  };
}

export function judge(...input: Parameters<typeof judgeInSteps>): Judgement {
  return atOnce(judgeInSteps(...input));
}

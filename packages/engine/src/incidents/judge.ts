import type {
  Activity,
  Coverage,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { recentActivity } from '../activity/recentActivity';
import { builtInChecks } from '../checks/builtInChecks';
import { statusOf } from '../report/statusOf';
import { ClusterState } from '../state/ClusterState';
import { ClusterView } from '../state/ClusterView';
import { ESSENTIAL_KINDS } from '../state/kinds';
import { compareText, distinct } from '../util/collections';
import { clip, listed, sentences } from '../util/prose';
import { earliest, isoTime } from '../util/time';
import { CausalTree, correlate } from './correlate';
import { relationsIn } from './relations';
import { runChecks } from './runChecks';
import { bySeverity } from './severity';
import { subjectLines } from './subjectLines';
import { alarmsOf, membersOf, toDiagnosis } from './toDiagnosis';
import { Judgement, JudgeOptions } from './Verdict';

const ACTIVITY_LIMIT = 50;

/** Why a cluster without incidents still cannot be called healthy. */
function blindSpot(
  state: ClusterState,
  coverage: readonly Coverage[],
): string | undefined {
  const unread = coverage.filter(
    each =>
      ESSENTIAL_KINDS.some(kind => kind === each.kind) &&
      ['forbidden', 'failed'].includes(each.state),
  );
  if (unread.length) {
    return sentences(
      `Could not read ${listed(
        unread.map(each => each.kind),
        4,
      )}.`,
      unread[0].detail,
    );
  }
  const judged =
    state.logs.some(log => log.recognised && !log.pod) ||
    coverage.some(each => each.state === 'read');
  return judged ? undefined : 'The input holds nothing to judge.';
}

/** A tree without alarms is a change under way; the finding nearest its cause that can tell of it does. */
function asActivity(tree: CausalTree, now: number): Activity[] {
  const finding = membersOf(tree).find(each => each.meanwhile);
  if (!finding?.meanwhile) return [];
  const at = isoTime(Math.min(finding.since ?? now, now));
  return [{ at, text: clip(finding.meanwhile, 300), object: finding.object }];
}

/** Checks, then correlation: from a cluster's state to its incidents. Pure. */
export function judge(
  state: ClusterState,
  now: number,
  options: JudgeOptions = {},
): Judgement {
  const view = new ClusterView(state, options.platformNamespaces);
  const checks = [...builtInChecks, ...(options.extraChecks ?? [])];
  const { findings, failures } = runChecks(
    checks,
    view,
    { now, firstSeen: state.firstSeen },
    options,
  );
  const trees = correlate(findings, relationsIn(view)).map(tree => ({
    tree,
    alarms: alarmsOf(tree, now),
  }));

  const open = trees
    .filter(({ alarms }) => alarms.length)
    .map(({ tree, alarms }) => ({
      diagnosis: toDiagnosis(tree, alarms, view, now),
      subjects: distinct(
        [tree.cause, ...alarms].map(each => each.check.subject),
      ),
    }));
  const incidents = open
    .map(each => each.diagnosis)
    .sort(
      (a, b) =>
        bySeverity(a, b) ||
        b.symptomCount - a.symptomCount ||
        compareText(a.since, b.since) ||
        compareText(a.id, b.id),
    );

  const activity = [
    ...trees
      .filter(({ alarms }) => !alarms.length)
      .flatMap(({ tree }) => asActivity(tree, now)),
    ...recentActivity(view, now),
  ].sort((a, b) => compareText(b.at, a.at) || compareText(a.text, b.text));

  const coverage = [...state.coverage.values(), ...failures].sort((a, b) =>
    compareText(a.kind, b.kind),
  );
  const blind = blindSpot(state, coverage);
  const status = statusOf(incidents, blind !== undefined);
  return {
    status,
    partial: coverage.some(
      each => each.state !== 'read' && each.state !== 'absent',
    ),
    ...(status === 'unknown' && { error: blind }),
    ...(blind && { blindSpot: blind }),
    incidents,
    activity: activity.slice(0, ACTIVITY_LIMIT),
    coverage,
    subjects: subjectLines(
      view,
      coverage,
      open.map(({ diagnosis, subjects }) => ({
        severity: diagnosis.severity,
        subjects,
      })),
    ),
    queries: view.queries,
    firstSeen: new Map(
      findings.map(each => [
        each.fingerprint,
        state.firstSeen?.get(each.fingerprint) ?? now,
      ]),
    ),
    nextAt: earliest(
      findings.map(each => (each.dueAt > now ? each.dueAt : undefined)),
    ),
  };
}

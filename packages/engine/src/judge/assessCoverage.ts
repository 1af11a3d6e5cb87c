import type {
  Coverage,
  Unchecked,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterState } from '../core/ClusterState';
import { compareText } from '../core/collections';
import { listed, plural, sentences } from '../core/prose';
import { judgeLog } from '../model/logs/judgeLogs';

/** What a judgement saw, and what follows from what it did not. */
interface Assessment {
  coverage: Coverage[];
  partial: boolean;
  /** Why the cluster cannot be called healthy, even without incidents. */
  blindSpot?: string;
  unchecked: Unchecked[];
}

/** What each probe is the only evidence of. */
const PROBED: Record<string, string | undefined> = {
  '/metrics': 'Webhook failure counters',
  '/readyz': "The API server's readiness",
};

const GRANT =
  'Apply this release’s deploy/rbac.yaml, or the rules that “cluster-health doctor” prints.';

export function isUnreadable({ state }: Pick<Coverage, 'state'>): boolean {
  return state === 'forbidden' || state === 'failed';
}

function isGap({ state }: Coverage): boolean {
  return state !== 'read' && state !== 'absent';
}

/** Why the logs cannot be called healthy, whatever else they say. It quotes none of them. */
function unexplainedIn({ logs, registry }: ClusterState): string[] {
  const open = logs
    .flatMap(digest => judgeLog(digest, registry))
    .filter(each => each.state === each.check.inconclusive);
  const errors = open.filter(each => each.state === 'alarm');
  const count = errors.reduce((sum, each) => sum + each.fault.count, 0);
  return [...errors, ...open]
    .slice(0, 1)
    .map(({ fault: { last } }) =>
      count
        ? `The log has ${plural(count, 'error')} that no check explains: see line ${last.line}.`
        : `The log ends too soon to tell whether the trouble in line ${last.line} passed. Paste a few more minutes of it.`,
    );
}

function blindSpotOf(
  state: ClusterState,
  entries: readonly Coverage[],
  failures: readonly Coverage[],
  doubts: readonly string[],
): string | undefined {
  const unread = entries.filter(each => {
    const kind = state.registry.inGroup(each.kind, each.group ?? '');
    return (
      kind?.subject &&
      (kind.addOn ? each.state === 'failed' : isUnreadable(each))
    );
  });
  const names = (some: readonly Coverage[]) =>
    listed(
      some.map(each => each.kind.replace(/^check:/, '')),
      4,
    );
  const judged =
    state.logs.some(log => log.recognised && !log.pod) ||
    entries.some(each => each.state === 'read');
  const reasons = [
    ...state.gaps,
    ...doubts,
    ...unexplainedIn(state),
    ...(unread.length
      ? [`Could not read ${names(unread)}.`, unread[0].detail]
      : []),
    // What a check threw may name objects, so that stays in coverage.
    ...(failures.length
      ? [`A check failed, so its faults go unseen: ${names(failures)}.`]
      : []),
  ];
  if (reasons.length) return sentences(...reasons);
  return judged ? undefined : 'The input holds nothing to judge.';
}

/** A probe or a custom resource that is out of reach leaves the status as it is. */
function asUnchecked(
  { registry }: ClusterState,
  { kind, group, state, detail }: Coverage,
): Unchecked[] {
  const known = registry.inGroup(kind, group);
  const isAddOn = group && (!known || known.addOn);
  if (known?.subject) return [];
  const subject = isAddOn ? `${kind} (${group})` : PROBED[kind];
  if (!subject) return [];
  const granted = isAddOn ? known && !known.custom : true;
  return [
    {
      subject,
      reason: detail ?? `Reading ${kind}: ${state}.`,
      ...(granted && state === 'forbidden' && { outdatedRole: true }),
    },
  ];
}

/** One entry for each pack that could not look at all of its subject. */
function uncheckedAddOns(state: ClusterState): Unchecked[] {
  return state.registry.packs.flatMap(({ title, kinds = [] }) => {
    const gaps = kinds
      .filter(kind => kind.addOn && kind.subject)
      .flatMap(kind => state.coverage.get(kind.id) ?? [])
      .filter(isGap);
    if (!gaps.length) return [];
    const [denied, others] = [true, false].map(wanted =>
      gaps.filter(each => (each.state === 'forbidden') === wanted),
    );
    const names = (some: Coverage[]) =>
      listed(
        some.map(each => each.kind),
        5,
      );
    const reason = sentences(
      denied.length &&
        `The ClusterRole does not grant ${names(denied)}. ${GRANT}`,
      others.length && `Did not see all of ${names(others)}.`,
      others.length && (others[0].detail ?? 'The input holds none.'),
    );
    return [
      {
        subject: title,
        reason,
        ...(denied.length > 0 && { outdatedRole: true }),
      },
    ];
  });
}

/** The rule for when "no incident" may be called healthy. `failures` are the checks that threw. */
export function assessCoverage(
  state: ClusterState,
  failures: readonly Coverage[],
  doubts: readonly string[] = [],
): Assessment {
  const byKind = (a: Coverage, b: Coverage) =>
    compareText(a.kind, b.kind) || compareText(a.group ?? '', b.group ?? '');
  const entries = [...state.coverage.values()].sort(byKind);
  const coverage = [...entries, ...failures].sort(byKind);
  return {
    coverage,
    partial: state.gaps.length > 0 || coverage.some(isGap),
    blindSpot: blindSpotOf(state, entries, failures, doubts),
    unchecked: [
      ...uncheckedAddOns(state),
      ...entries.filter(isGap).flatMap(each => asUnchecked(state, each)),
    ],
  };
}

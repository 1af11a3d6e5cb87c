import type {
  Blocker,
  Expiry,
  Facts,
  Severity,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Check } from '../core/Check';
import { ClusterView } from '../core/ClusterView';
import { compareText } from '../core/collections';
import { canRaise } from '../core/Finding';
import { Unlinked } from '../core/JudgedOutlook';
import { formatMinor, nextMinor } from '../core/minorVersion';
import { clip } from '../core/prose';
import { isoTime } from '../core/time';
import { Diagnosis, JudgeOptions, Verdict } from '../core/Verdict';
import { assessReadiness, runbookOf } from './assessReadiness';
import { CausalTree } from './correlate';
import { TimedFinding } from './runChecks';
import { membersOf } from './toDiagnosis';
import { pendingIn } from './watchList';

const EXPIRY_LIMIT = 100;
/** Warnings on these neither hold up drains and restarts, nor get worse by them. */
const BESIDE_UPGRADES = [
  'events',
  'gitops',
  'secrets',
  'certManager',
  'addOns',
];

interface Judged {
  incidents: readonly Diagnosis[];
  trees: readonly CausalTree[];
  blindSpot?: string;
}

/** Of two packs that tell a fact, the earlier counts. */
function factsOf(view: ClusterView): Facts {
  const entries = view.registry.packs
    .toReversed()
    .flatMap(pack => Object.entries(pack.facts?.(view) ?? {}));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function expiriesOf(view: ClusterView): Unlinked<Expiry>[] {
  return view.registry.packs
    .flatMap(pack => pack.expiries ?? [])
    .flatMap(({ runbook, list }) =>
      Array.from(list(view), ending => ({ ending, runbook })),
    )
    .sort(
      ({ ending: a }, { ending: b }) =>
        a.notAfter - b.notAfter || compareText(a.what, b.what),
    )
    .slice(0, EXPIRY_LIMIT)
    .map(({ ending, runbook }) => {
      const { what, object, notAfter, renewsAt, overdueAt = Infinity } = ending;
      return {
        what: clip(what, 300),
        ...(object && { object }),
        notAfter: isoTime(notAfter),
        ...(renewsAt !== undefined && { renewsAt: isoTime(renewsAt) }),
        ...(overdueAt <= view.now && { overdue: true }),
        ...runbookOf(runbook, ending),
      };
    });
}

function asBlocker(incident: Diagnosis): Unlinked<Blocker> {
  const { cause, check, severity, title, runbookId, runbookValues } = incident;
  return {
    object: cause,
    check,
    message: `Open ${severity} incident: ${title}`,
    runbook: { id: runbookId },
    runbookValues,
  };
}

function asPendingBlocker(finding: TimedFinding): Unlinked<Blocker> {
  const { object, check, title } = finding;
  return {
    object,
    check: check.id,
    message: clip(`Within its grace period: ${title}`, 300),
    ...runbookOf(check.runbook ?? check.id, finding),
  };
}

function isWorsenedByUpgrade(severity: Severity, check?: Check): boolean {
  if (severity !== 'warning') return severity === 'critical';
  return !check?.foresees && !BESIDE_UPGRADES.includes(check?.subject ?? '');
}

/** Nodes join, and pods start, all day long. */
function mayBeRoutine({ severity, meanwhile, check }: TimedFinding): boolean {
  return (
    severity !== 'critical' &&
    (meanwhile !== undefined || check.subject === 'workloads')
  );
}

/** The faults that an upgrade would make worse, whether or not their grace period is over. */
function upgradeStoppers(
  { incidents, trees }: Judged,
  { registry, now }: ClusterView,
): Unlinked<Blocker>[] {
  const checkOf = (id: string) => registry.checks.find(each => each.id === id);
  return [
    ...incidents
      .filter(each => isWorsenedByUpgrade(each.severity, checkOf(each.check)))
      .map(asBlocker),
    ...trees
      .flatMap(tree => pendingIn(tree, now))
      .filter(each => !mayBeRoutine(each))
      .filter(each => isWorsenedByUpgrade(each.severity, each.check))
      .map(asPendingBlocker),
  ];
}

/** The faults that would stop a workload, whether or not their grace period is over. */
function workloadStoppers(
  { incidents, trees }: Judged,
  now: number,
): Unlinked<Blocker>[] {
  const pending = trees
    .flatMap(tree => membersOf(tree))
    .filter(
      each =>
        each.dueAt > now &&
        canRaise(each) &&
        each.severity !== 'info' &&
        (each.severity === 'critical' || [each.reach].flat().includes('all')),
    );
  return [
    ...incidents
      .filter(
        ({ severity, impact }) =>
          severity === 'critical' ||
          (severity === 'warning' && impact.clusterWide),
      )
      .map(asBlocker),
    ...pending.map(asPendingBlocker),
  ];
}

/** What a cluster is, what in it will end, and what it is ready for. None of it bears on its status. */
export function lookAhead(
  view: ClusterView,
  judged: Judged,
  options: JudgeOptions,
): Pick<Verdict, 'facts' | 'outlook' | 'readiness' | 'deprecatedApis'> {
  const { packs, kinds } = view.registry;
  const facts = factsOf(view);
  const target = nextMinor(facts.version);
  const assess = (
    hook: 'upgradeChecks' | 'readinessChecks',
    faults: Unlinked<Blocker>[],
    gaps: (string | false)[] = [],
  ) =>
    assessReadiness(
      packs.flatMap(pack => pack[hook] ?? []),
      { view, facts, settings: options.checks },
      {
        faults,
        gaps: [...gaps, judged.blindSpot && `Open faults: ${judged.blindSpot}`],
      },
    );
  const upgrade = () => ({
    ...(target && { target: formatMinor(target) }),
    ...assess('upgradeChecks', upgradeStoppers(judged, view), [
      !target && 'The next version: the present one is not known.',
    ]),
  });
  const hasObjects = kinds.some(kind => view.coverageOf(kind) === 'read');
  const { deprecatedApis } = view.probes;
  return {
    ...(Object.keys(facts).length > 0 && { facts }),
    ...(hasObjects && {
      outlook: { expiries: expiriesOf(view), upgrade: upgrade() },
    }),
    ...(options.readiness && {
      readiness: assess('readinessChecks', workloadStoppers(judged, view.now)),
    }),
    ...(deprecatedApis?.length && { deprecatedApis }),
  };
}

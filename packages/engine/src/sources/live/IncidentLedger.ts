import { listed, sentences } from '../../core/prose';
import { bySeverity } from '../../core/severity';
import { statusOf } from '../../core/statusOf';
import { timeOf } from '../../core/time';
import { Diagnosis, Judgement, Verdict } from '../../core/Verdict';
import { Lease } from '../../model/kinds/core';
import { webhookFailureRate } from '../../packs/api-extensions/webhookFailureRate';
import { builtInChecks } from '../../packs/builtInChecks';
import {
  HANDOVER_WINDOW,
  leaderLeaseFlapping,
} from '../../packs/leases/leaderLeaseFlapping';
import { objectsOf } from './objectsOf';
import { FAILURE_WINDOW } from './probes/WebhookCounters';
import { LiveOptions } from './types';

/** What a judgement could not see. */
export interface Gaps {
  /** Kinds that were read, and can no longer be kept current. */
  stale: string[];
  /** Kinds whose first read has not ended or has failed, and may yet succeed. */
  unread: string[];
  /** The incidents that the objects at hand gave at the moment when the first kind went stale. */
  whenLastCurrent(): readonly Diagnosis[];
}

/** How far these checks look back at what the watch itself saw. A younger watch cannot tell that their fault is over. */
const LOOK_BACK_MS = new Map([
  [leaderLeaseFlapping.id, HANDOVER_WINDOW],
  [webhookFailureRate.id, FAILURE_WINDOW],
]);

function matcher(
  incidents: readonly Diagnosis[],
): (incident: Diagnosis) => boolean {
  const fingerprints = new Set(incidents.flatMap(each => each.fingerprints));
  return incident => incident.fingerprints.some(each => fingerprints.has(each));
}

function isAboutLeases({ check }: Diagnosis): boolean {
  return builtInChecks.some(
    ({ id, subject }) => id === check && subject === 'leases',
  );
}

function whyBehind({ stale }: Gaps, { coverage }: Verdict): string | undefined {
  if (!stale.length) return undefined;
  return sentences(
    `Could not keep reading ${listed(stale, 4)}.`,
    coverage.find(each => each.kind === stale[0])?.detail,
  );
}

/**
 * Remembers one cluster's open incidents from one judgement to the next, so
 * that none opens or ends only because something could not be read.
 */
export class IncidentLedger {
  firstSeen: ReadonlyMap<string, number>;
  private open: readonly Diagnosis[];
  private lines: Verdict['subjects'] = [];
  /** Left open by an earlier watch, and not yet found by this one. */
  private readonly inherited: WeakSet<Diagnosis>;
  private readonly startedAt = Date.now();

  constructor(
    inherited: readonly Diagnosis[] = [],
    private readonly options: Pick<LiveOptions, 'checks' | 'metrics'> = {},
  ) {
    this.open = inherited;
    this.inherited = new WeakSet(inherited);
    this.firstSeen = new Map(
      inherited.flatMap(({ fingerprints, since }) =>
        fingerprints.map(each => [each, timeOf(since) ?? Date.now()]),
      ),
    );
  }

  /** Whether `judgement` would raise a new alarm about a lease. */
  opensLeaseIncident({ incidents }: Judgement): boolean {
    const wasOpen = matcher(this.open);
    return incidents.some(each => !wasOpen(each) && isAboutLeases(each));
  }

  enter(judgement: Judgement, gaps: Gaps): Verdict {
    const { queries, firstSeen, nextAt, error, ...verdict } = judgement;
    const wasOpen = matcher(this.open);
    const restsOnStale = (each: Diagnosis) =>
      gaps.stale.includes(each.cause.kind) ||
      (gaps.stale.includes(Lease.kind) && isAboutLeases(each));
    const found = verdict.incidents.filter(
      each => wasOpen(each) || !restsOnStale(each),
    );
    const held = this.unproven(found, gaps);
    const incidents = [...found, ...held].sort(bySeverity);

    const kept = held.flatMap(each => each.fingerprints);
    this.firstSeen = new Map([
      ...firstSeen,
      ...[...this.firstSeen].filter(([key]) => kept.includes(key)),
    ]);
    this.open = incidents;

    const blindSpot = verdict.blindSpot ?? whyBehind(gaps, verdict);
    const status = statusOf(incidents, blindSpot !== undefined);
    const isAlarm = (line?: { status: string }) =>
      line?.status === 'warning' || line?.status === 'critical';
    const heldLines = held.length ? this.lines.filter(isAlarm) : [];
    const lines = new Map(verdict.subjects.map(line => [line.subject, line]));
    for (const line of heldLines)
      if (!isAlarm(lines.get(line.subject))) lines.set(line.subject, line);
    this.lines = [...lines.values()].map(line =>
      isAlarm(line) && !isAlarm({ status })
        ? { ...line, status: 'unknown', text: 'Could not be read' }
        : line,
    );
    return {
      ...verdict,
      status,
      incidents,
      subjects: this.lines,
      ...(blindSpot && { blindSpot }),
      ...(status === 'unknown' && { error: blindSpot }),
    };
  }

  /** The open incidents that were not found again, but may have gone only from sight. */
  private unproven(found: readonly Diagnosis[], gaps: Gaps): Diagnosis[] {
    const isFound = matcher(found);
    const gone = this.open.filter(each => !isFound(each));
    const unseen = [...gaps.stale, ...gaps.unread];
    if (!gone.length) return [];
    // Without news, an event grows old and a loop seems to stop.
    const agedOut = matcher(gaps.stale.length ? gaps.whenLastCurrent() : []);
    return gone.filter(
      each =>
        (this.inherited.has(each) &&
          (unseen.length > 0 || this.isTooEarlyFor(each))) ||
        agedOut(each) ||
        objectsOf(each).some(({ kind }) => unseen.includes(kind)),
    );
  }

  private isTooEarlyFor({ check }: Diagnosis): boolean {
    const { checks, metrics } = this.options;
    const off =
      checks?.[check]?.enabled === false ||
      (check === webhookFailureRate.id && metrics === false);
    return !off && Date.now() - this.startedAt < (LOOK_BACK_MS.get(check) ?? 0);
  }
}

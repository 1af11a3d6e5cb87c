import { Check } from '../core/Check';
import { JudgedOutlook } from '../core/JudgedOutlook';
import { Kind, kindId } from '../core/Kind';
import { listed, sentences } from '../core/prose';
import { bySeverity } from '../core/severity';
import { statusOf } from '../core/statusOf';
import { timeOf } from '../core/time';
import { Diagnosis, Judgement, Verdict } from '../core/Verdict';
import { isUnreadable } from '../judge/assessCoverage';
import { Lease } from '../model/kinds/core';
import { objectsOf } from '../core/objectsOf';
import { LiveOptions } from './types';

/** What a judgement could not see. */
export interface Gaps {
  /** Kinds that were read, and can no longer be kept current. */
  stale: string[];
  /** Kinds whose first read has not ended or has failed, and may yet succeed. */
  unread: string[];
  /** Add-ons' kinds that the credentials do not reach. */
  denied?: readonly Kind[];
  /** The incidents that the objects at hand gave at the moment when the first kind went stale. */
  whenLastCurrent(): readonly Diagnosis[];
}

function matcher(
  incidents: readonly Diagnosis[],
): (incident: Diagnosis) => boolean {
  const fingerprints = new Set(incidents.flatMap(each => each.fingerprints));
  return incident => incident.fingerprints.some(each => fingerprints.has(each));
}

function whyBehind({ stale }: Gaps, { coverage }: Verdict): string | undefined {
  if (!stale.length) return undefined;
  return sentences(
    `Could not keep reading ${listed(stale, 4)}.`,
    coverage.find(each => each.kind === stale[0])?.detail,
  );
}

const HELD = 'some incidents may have gone only from sight.';

function inDoubt(outlook: JudgedOutlook, why: string): JudgedOutlook {
  const { upgrade } = outlook;
  if (upgrade.state !== 'ready') return outlook;
  const unchecked = [`Open faults: ${why}`, ...upgrade.unchecked];
  return { ...outlook, upgrade: { ...upgrade, state: 'unknown', unchecked } };
}

/**
 * Remembers one cluster's open incidents from one judgement to the next, so
 * that none opens or ends only because something could not be read.
 */
export class OpenIncidents {
  firstSeen: ReadonlyMap<string, number>;
  private open: readonly Diagnosis[];
  private lines: Verdict['subjects'] = [];
  /** For each that this watch has found: the kinds that it did without when it was last found. */
  private readonly foundWithout = new WeakMap<Diagnosis, readonly string[]>();
  private readonly startedAt = Date.now();

  constructor(
    private readonly checks: readonly Check[],
    inherited: readonly Diagnosis[] = [],
    private readonly options: Pick<LiveOptions, 'checks' | 'metrics'> = {},
  ) {
    this.open = inherited;
    this.firstSeen = new Map(
      inherited.flatMap(({ fingerprints, since }) =>
        fingerprints.map(each => [each, timeOf(since) ?? Date.now()]),
      ),
    );
  }

  /** Whether `judgement` would raise a new alarm about a lease. */
  opensLeaseIncident({ incidents }: Judgement): boolean {
    const wasOpen = matcher(this.open);
    return incidents.some(each => !wasOpen(each) && this.restsOnLeases(each));
  }

  update(judgement: Judgement, gaps: Gaps): Verdict {
    const { queries, firstSeen, nextAt, error, ...verdict } = judgement;
    const wasOpen = matcher(this.open);
    const restsOnStale = (each: Diagnosis) =>
      gaps.stale.includes(each.cause.kind) ||
      (gaps.stale.includes(Lease.kind) && this.restsOnLeases(each));
    const found = verdict.incidents.filter(
      each => wasOpen(each) || !restsOnStale(each),
    );
    const without = [
      ...gaps.stale,
      ...(gaps.denied ?? []).map(kind => kind.id),
    ];
    for (const each of found) this.foundWithout.set(each, without);
    const held = this.outOfSight(found, gaps, verdict);
    const incidents = [...found, ...held].sort(bySeverity);

    const kept = new Set(held.flatMap(each => each.fingerprints));
    this.firstSeen = new Map([
      ...firstSeen,
      ...[...this.firstSeen].filter(([key]) => kept.has(key)),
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
    const doubt = held.length ? HELD : blindSpot;
    return {
      ...verdict,
      ...(verdict.outlook &&
        doubt && { outlook: inDoubt(verdict.outlook, doubt) }),
      status,
      incidents,
      subjects: this.lines,
      ...(blindSpot && { blindSpot }),
      ...(status === 'unknown' && { error: blindSpot }),
    };
  }

  /** The one rule for holding an incident open: it was not found again, but may have gone only from sight. */
  private outOfSight(
    found: readonly Diagnosis[],
    gaps: Gaps,
    { coverage }: Verdict,
  ): Diagnosis[] {
    const isFound = matcher(found);
    const gone = this.open.filter(each => !isFound(each));
    if (!gone.length) return [];
    const unseen = [...gaps.stale, ...gaps.unread];
    const failed = coverage.filter(isUnreadable).map(each => each.kind);
    // Without news, an event grows old and a loop seems to stop.
    const agedOut = matcher(gaps.stale.length ? gaps.whenLastCurrent() : []);
    return gone.filter(incident => {
      const didWithout = this.foundWithout.get(incident);
      const lostSince = didWithout
        ? gaps.stale.some(kind => !didWithout.includes(kind))
        : unseen.length > 0 || this.isTooEarlyFor(incident);
      return (
        lostSince ||
        agedOut(incident) ||
        gaps.denied?.some(
          kind =>
            !didWithout?.includes(kind.id) && this.restsOn(incident, kind),
        ) ||
        objectsOf(incident).some(({ kind }) => unseen.includes(kind)) ||
        [incident, ...incident.symptoms].some(
          ({ check }) =>
            failed.includes(`check:${check}`) ||
            failed.includes(this.checkOf(check)?.probe ?? ''),
        )
      );
    });
  }

  /** Events name objects of any kind, so one that an older check found does not count. */
  private restsOn(incident: Diagnosis, kind: Kind): boolean {
    return (
      objectsOf(incident).some(each => kindId(each) === kind.id) &&
      [incident, ...incident.symptoms].some(
        ({ check }) => this.checkOf(check)?.subject === kind.subject,
      )
    );
  }

  private isTooEarlyFor({ check }: Diagnosis): boolean {
    const { probe, looksBackMs = 0 } = this.checkOf(check) ?? {};
    const { checks, metrics } = this.options;
    const off =
      checks?.[check]?.enabled === false ||
      (probe === '/metrics' && metrics === false);
    return !off && Date.now() - this.startedAt < looksBackMs;
  }

  private restsOnLeases({ check }: Diagnosis): boolean {
    return this.checkOf(check)?.subject === 'leases';
  }

  private checkOf(id: string): Check | undefined {
    return this.checks.find(each => each.id === id);
  }
}

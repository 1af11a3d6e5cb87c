import { Availability } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Span, StoredCluster } from '../database/StoredCluster';
import { MINUTE } from '../util/time';

const SLOTS = 48;
const SLOT_MS = 30 * MINUTE;

interface Range {
  from: number;
  to: number;
}

/** All of a cluster's spans, oldest first. Data that is still current counts up to `now`. */
export function spansOf(
  { openSpan }: StoredCluster,
  closed: readonly Span[] = [],
  currentAt?: number,
): Span[] {
  const open = openSpan ? [{ ...openSpan, to: currentAt ?? openSpan.to }] : [];
  return [...closed, ...open].sort((a, b) => a.from - b.from);
}

/** The parts of `range` that no span covers. */
export function gapsIn(spans: readonly Span[], range: Range): Range[] {
  const gaps: Range[] = [];
  let from = range.from;
  for (const span of [...spans, { from: range.to, to: range.to }]) {
    const to = Math.min(span.from, range.to);
    if (to > from) gaps.push({ from, to });
    from = Math.max(from, span.to);
  }
  return gaps;
}

/** How `range` divides among the statuses. Spans overlap a little where clocks differ. */
export function sharesOf(
  spans: readonly Span[],
  range: Range,
): Availability['shares'] {
  const length = range.to - range.from;
  const spent = { healthy: 0, warning: 0, critical: 0, unknown: 0 };
  let reached = range.from;
  for (const { status, from, to } of spans) {
    const end = Math.min(to, range.to);
    spent[status] += Math.max(0, end - Math.max(from, reached));
    reached = Math.max(reached, end);
  }
  const { healthy, warning, critical } = spent;
  return {
    healthy: healthy / length,
    warning: warning / length,
    critical: critical / length,
    unobserved: (length - healthy - warning - critical) / length,
  };
}

/**
 * One letter for each half hour of the clock, the last one still running. An
 * alarm shows whatever else happened; healthy needs the half hour without a gap.
 */
export function last24Hours(
  spans: readonly Span[],
  firstObservedAt: number,
  now: number,
): string {
  const firstSlot = Math.floor(now / SLOT_MS) - SLOTS + 1;
  const letters = new Array<string>(SLOTS).fill('-');
  const paint = (ranges: readonly Range[], letter: string) => {
    for (const { from, to } of ranges) {
      const [start, end] = [from, Math.max(from, to - 1)].map(
        time => Math.floor(time / SLOT_MS) - firstSlot,
      );
      if (end >= 0) letters.fill(letter, Math.max(0, start), end + 1);
    }
  };
  paint(spans, 'h');
  paint(gapsIn(spans, { from: firstObservedAt, to: now }), '-');
  paint(
    spans.filter(each => each.status === 'warning'),
    'w',
  );
  paint(
    spans.filter(each => each.status === 'critical'),
    'c',
  );
  return letters.join('');
}

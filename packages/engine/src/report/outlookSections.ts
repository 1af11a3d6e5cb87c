import type {
  Blocker,
  ClusterHealth,
  Expiry,
  Facts,
  Readiness,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { DAY, formatMoment, timeOf } from '../core/time';

/** A short report lists only the expiries within this time. */
const NEAR = 90 * DAY;

/** "OpenShift 4.18.3", "5 of 6 nodes ready". */
export function factWords({
  distribution,
  version,
  nodes,
}: Facts = {}): string[] {
  return [
    version && `${distribution} ${version}`,
    nodes && `${nodes.ready} of ${nodes.total} nodes ready`,
  ].filter(each => typeof each === 'string');
}

function withRunbook(text: string, { runbook }: Blocker | Expiry): string {
  return `${text} (runbook ${runbook.id})`;
}

function readinessSection(
  heading: string,
  { state, blockers, blockerCount, unchecked }: Readiness,
  some: (lines: string[], total?: number) => string[],
): [string, string[]] {
  return [
    heading,
    [
      ...(state === 'ready' ? ['No blocker found.'] : []),
      ...some(
        blockers.map(each => withRunbook(each.message, each)),
        blockerCount,
      ),
      ...some(unchecked.map(each => `Unchecked: ${each}`)),
    ],
  ];
}

/** The lists on what lies ahead, each under its heading. `some` cuts a list short. */
export function outlookSections(
  { outlook, readiness, observedAt }: ClusterHealth,
  some: (lines: string[], total?: number) => string[],
  verbose: boolean,
): [string, string[]][] {
  const { expiries = [], upgrade } = outlook ?? {};
  const horizon = verbose ? Infinity : (timeOf(observedAt ?? '') ?? 0) + NEAR;
  const expiryLines = expiries.flatMap(each => {
    const notAfter = timeOf(each.notAfter) ?? 0;
    const line = `${formatMoment(notAfter)}: ${each.what}${each.overdue ? ', overdue' : ''}`;
    return notAfter <= horizon ? withRunbook(line, each) : [];
  });
  const sections: [string, string[]][] = [
    [verbose ? 'Expiries' : 'Expiries within 90 days', some(expiryLines)],
  ];
  if (readiness)
    sections.unshift(
      readinessSection(
        `Readiness for workloads (${readiness.state})`,
        readiness,
        some,
      ),
    );
  if (upgrade && (upgrade.target || verbose)) {
    const heading = `Upgrade to ${upgrade.target ?? 'the next version'} (${upgrade.state})`;
    sections.push(readinessSection(heading, upgrade, some));
  }
  return sections;
}

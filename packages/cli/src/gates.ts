import type { diagnoseInput } from '@cluster-health/engine';
import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT, Terminal, UsageError } from './Command';
import { printable } from './output';

type ClusterHealth = Awaited<ReturnType<typeof diagnoseInput>>;

export const GATE_OPTIONS = {
  'require-ready': { type: 'boolean' },
  'require-upgradeable': { type: 'boolean' },
  wait: { type: 'string' },
} as const;

export const GATE_HELP = `  --require-ready    also fail unless the cluster can run workloads
  --require-upgradeable
                     also fail unless it is ready for its next minor version
  --wait DURATION    read a live cluster again until all passes, for at most
                     this long: 90s, 10m or 1h30m`;

export type Gates = {
  [Name in 'require-ready' | 'require-upgradeable']?: boolean;
};

const PAUSE_MS = 3000;
const LONGEST_PAUSE_MS = 15_000;

export function parseWait(text: string): number {
  const [match, hours = 0, minutes = 0, seconds = 0] =
    /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/.exec(text) ?? [];
  if (!match)
    throw new UsageError(
      `--wait needs a duration with its unit, such as 90s, 10m or 1h30m, not “${text}”.`,
    );
  return ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
}

/** The gates that were asked for. One that could not be judged is unknown. */
function outcomesOf(
  { readiness, outlook, error }: ClusterHealth,
  gates: Gates,
) {
  return (
    [
      ['require-ready', readiness],
      ['require-upgradeable', outlook?.upgrade],
    ] as const
  )
    .filter(([flag]) => gates[flag])
    .map(([flag, found]) => ({
      flag,
      state: found?.state ?? 'unknown',
      reason:
        found?.blockers[0]?.message ??
        found?.unchecked[0] ??
        error ??
        'The input holds no objects.',
    }));
}

/** A blocked gate counts as critical. An unknown one outranks a warning, which a pipeline may let pass. */
export function exitStatus(clusters: ClusterHealth[], gates: Gates): number {
  const statuses = clusters.map(each => each.status);
  const states = clusters
    .flatMap(cluster => outcomesOf(cluster, gates))
    .map(each => each.state);
  if (statuses.includes('critical') || states.includes('blocked'))
    return EXIT.critical;
  if (states.includes('unknown')) return EXIT.unknown;
  if (statuses.includes('warning')) return EXIT.warning;
  return statuses.includes('unknown') ? EXIT.unknown : EXIT.healthy;
}

/** One line for each gate that a cluster does not pass. */
export function closedGates(cluster: ClusterHealth, gates: Gates): string[] {
  return outcomesOf(cluster, gates)
    .filter(each => each.state !== 'ready')
    .map(({ flag, state, reason }) =>
      printable(`${cluster.name}: --${flag} is not met (${state}). ${reason}`),
    );
}

/** Reads until a reading passes or the time is up, and gives the last. */
export async function untilPassing(
  read: () => Promise<ClusterHealth>,
  { gates, waitMs }: { gates: Gates; waitMs: number },
  { stderr }: Terminal,
): Promise<ClusterHealth> {
  const end = performance.now() + waitMs;
  let told: string | undefined;
  for (let round = 1; ; round++) {
    const cluster = await read();
    const left = end - performance.now();
    if (left <= 0 || exitStatus([cluster], gates) === EXIT.healthy)
      return cluster;
    const reason =
      closedGates(cluster, gates)[0] ??
      printable(cluster.error ?? cluster.incidents[0].title);
    if (reason !== told) stderr.write(`Waiting. ${reason}\n`);
    told = reason;
    await sleep(Math.min(left, round * PAUSE_MS, LONGEST_PAUSE_MS));
  }
}

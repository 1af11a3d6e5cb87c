import { loadavg } from 'node:os';

interface Target {
  text: string;
  met: boolean;
}

/** Shortens a run, for work on a benchmark. Its figures then prove nothing. */
export const QUICK = Boolean(process.env.BENCH_QUICK);

/** The number that was given after the benchmark's name, or else the usual one. */
export function sizeOf(full: number, quick: number): number {
  const given = process.argv[2];
  if (given === undefined) return QUICK ? quick : full;
  if (!/^[1-9]\d*$/.test(given))
    throw new Error(`The size must be a whole number, not '${given}'.`);
  return Number(given);
}

/** A run of a benchmark: the servers that it started, and the figures that it prints. */
export class Benchmark {
  /** Exits with 1 if `measure` fails or a target is missed. */
  static async run(
    measure: (bench: Benchmark) => Promise<void>,
  ): Promise<void> {
    const bench = new Benchmark();
    process.once('SIGINT', () => process.exit(130));
    if (QUICK)
      console.log(
        'A shortened run: these figures are not the ones that the targets are for.',
      );
    try {
      await measure(bench);
      bench.show('Load average over the last minute', loadavg()[0].toFixed(1));
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
    }
    await bench.stopAll();
    process.exit();
  }

  private readonly running: { stop(): unknown }[] = [];

  /** Has it stopped when the run ends. */
  async keep<T extends { stop(): unknown }>(
    starting: T | Promise<T>,
  ): Promise<T> {
    const started = await starting;
    this.running.push(started);
    return started;
  }

  async stopAll(): Promise<void> {
    for (const each of this.running.splice(0).reverse()) await each.stop();
  }

  show(label: string, figure: string, target?: Target): void {
    if (target && !target.met) process.exitCode = 1;
    const verdict = target
      ? `target ${target.text}: ${target.met ? 'met' : 'MISSED'}`
      : '';
    console.log(
      `${label.padEnd(55)} ${figure.padEnd(29)} ${verdict}`.trimEnd(),
    );
  }

  showUnder(
    label: string,
    value: number,
    limit: number,
    unit: string,
    digits = 0,
  ): void {
    this.show(label, `${value.toFixed(digits)} ${unit}`, {
      text: `< ${limit} ${unit}`,
      met: value < limit,
    });
  }
}

/** By nearest rank. */
export function percentile(values: readonly number[], percent: number): number {
  return [...values].sort((a, b) => a - b)[
    Math.ceil((values.length * percent) / 100) - 1
  ];
}

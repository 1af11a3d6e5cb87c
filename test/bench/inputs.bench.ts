// How fast, and in how much memory, the built CLI reads large inputs, and how fast it starts.
// CLUSTER_HEALTH_BIN names a CLI to measure in place of a fresh build.
import { repoRoot, run } from '@cluster-health/scripts';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeJsonList, writeLog, writeMustGather } from './inputs/generate';

const MB = 1e6;
const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

const INPUTS = [
  { name: 'log', file: 'input.log', write: writeLog, leastSpeed: 50 },
  { name: 'JSON List', file: 'input.json', write: writeJsonList },
  { name: 'must-gather .tar.gz', file: 'input.tar.gz', write: writeMustGather },
];

const scratch = mkdtempSync(join(tmpdir(), 'cluster-health-bench-'));

/** Unpacks the published CLI and engine; their libraries come from the checkout. */
async function buildCli(): Promise<string> {
  await run([join(repoRoot, 'dev'), 'pack', scratch], { cwd: repoRoot });
  const scope = join(scratch, 'node_modules/@cluster-health');
  for (const name of ['cli', 'engine']) {
    const tarball = readdirSync(scratch).find(file =>
      file.startsWith(`cluster-health-${name}-`),
    );
    mkdirSync(join(scope, name), { recursive: true });
    await run(
      [
        'tar',
        '-xzf',
        `${tarball}`,
        '--strip-components=1',
        '-C',
        join(scope, name),
      ],
      { cwd: scratch },
    );
  }
  return join(scope, 'cli/bin/cluster-health');
}

function measure(bin: string, file: string) {
  const started = performance.now();
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_USAGE, bin, 'diagnose', file, '--json'],
    {
      encoding: 'utf8',
      maxBuffer: 100 * MB,
      env: { ...process.env, NODE_PATH: join(repoRoot, 'node_modules') },
    },
  );
  const seconds = (performance.now() - started) / 1000;
  const error = stdout ? JSON.parse(stdout).clusters[0].error : stderr;
  if (error) throw new Error(`${file} was not read: ${error}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr);
  return {
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakMiB: usage.maxRSS / 1024,
  };
}

function show(
  label: string,
  figure: string,
  target?: { text: string; met: boolean },
): void {
  if (target && !target.met) process.exitCode = 1;
  const verdict = target
    ? `target ${target.text}: ${target.met ? 'met' : 'MISSED'}`
    : '';
  console.log(`${label.padEnd(50)}${figure.padEnd(34)}${verdict}`.trimEnd());
}

async function main(): Promise<void> {
  const bin = process.env.CLUSTER_HEALTH_BIN ?? (await buildCli());

  const small = join(scratch, 'small.json');
  await writeJsonList(small, 1);
  const median = Array.from(
    { length: 9 },
    () => measure(bin, small).seconds,
  ).sort((a, b) => a - b)[4];
  show('400 objects, start to finish (median of 9)', `${median.toFixed(2)} s`, {
    text: '< 0.5 s',
    met: median < 0.5,
  });

  for (const { name, file, write, leastSpeed } of INPUTS) {
    const path = join(scratch, file);
    await write(path, 250 * MB);
    const quarter = measure(bin, path);
    await write(path, 1000 * MB);
    const { seconds, cpuSeconds, peakMiB } = measure(bin, path);
    rmSync(path);

    const speed = 1000 / seconds;
    const growth = seconds / quarter.seconds;
    show(
      `${name}, 1 GB: speed`,
      `${speed.toFixed(0)} MB/s (${cpuSeconds.toFixed(1)} s of CPU)`,
      leastSpeed
        ? { text: `≥ ${leastSpeed} MB/s`, met: speed >= leastSpeed }
        : undefined,
    );
    show(`${name}, 1 GB: peak memory`, `${peakMiB.toFixed(0)} MiB`, {
      text: '< 300 MiB',
      met: peakMiB < 300,
    });
    show(`${name}: time for 4 times the size`, `${growth.toFixed(1)} times`, {
      text: '< 5 times',
      met: growth < 5,
    });
  }
}

process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.once('SIGINT', () => process.exit(130));
main().catch(error => {
  console.error(error.message);
  process.exitCode = 1;
});

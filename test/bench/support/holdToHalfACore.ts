import { readFileSync } from 'node:fs';

/** As a container's CPU limit works: a quota for each period. */
const PERIOD_MS = 100;
const TICK_MS = 5;

/** Of all its threads. Linux counts it in hundredths of a second. */
function cpuMsOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1];
  const [user, system] = fields.split(' ').slice(11, 13).map(Number);
  return 10 * (user + system);
}

/** Freezes a process that the benchmark started whenever it has used half a core. */
export function holdToHalfACore(pid: number): { stop(): void } {
  let usedMs = cpuMsOf(pid);
  let tickedAt = performance.now();
  let quotaMs = 0;
  const timer = setInterval(() => {
    const [now, used] = [performance.now(), cpuMsOf(pid)];
    quotaMs += (now - tickedAt) / 2 - (used - usedMs);
    quotaMs = Math.min(quotaMs, PERIOD_MS / 2);
    [tickedAt, usedMs] = [now, used];
    process.kill(pid, quotaMs > 0 ? 'SIGCONT' : 'SIGSTOP');
  }, TICK_MS);
  const stop = () => {
    clearInterval(timer);
    process.off('exit', stop).kill(pid, 'SIGCONT');
  };
  process.once('exit', stop);
  return { stop };
}

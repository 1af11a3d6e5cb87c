const TICK_MS = 25;

let users = 0;
let ticker: NodeJS.Timeout | undefined;
let tickedAt = 0;
let stalledMs = 0;

/**
 * A clock, in ms, that stands still while this process cannot listen: when it
 * is busy, collecting garbage, or denied the CPU. An answer that came
 * meanwhile was not late, so time-outs and latencies go by this clock.
 */
export function ownTime(): number {
  const now = performance.now();
  return (ticker ? Math.min(now, tickedAt + 2 * TICK_MS) : now) - stalledMs;
}

/** `ownTime` leaves stalls out until `signal` aborts. */
export function noticeStalls(signal: AbortSignal): void {
  if (!users++) {
    tickedAt = performance.now();
    ticker = setInterval(() => {
      const now = performance.now();
      stalledMs += Math.max(0, now - tickedAt - 2 * TICK_MS);
      tickedAt = now;
    }, TICK_MS).unref();
  }
  signal.addEventListener('abort', () => {
    if (--users) return;
    clearInterval(ticker);
    ticker = undefined;
  });
}

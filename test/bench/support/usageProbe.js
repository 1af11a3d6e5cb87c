// Preloaded into a backend, to say over loopback what the process has used since it was last asked.
const { createServer } = require('node:http');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { setFlagsFromString } = require('node:v8');
const { runInNewContext } = require('node:vm');
const { isMainThread } = require('node:worker_threads');

const MIB = 1024 * 1024;
const RESOLUTION_MS = 10;

function serveUsage(port) {
  const delay = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  const delayMs = nanoseconds => Math.max(0, nanoseconds / 1e6 - RESOLUTION_MS);
  const highWaterMark = () => process.resourceUsage().maxRSS * 1024;
  let since;
  let peak;
  const reset = () => {
    since = {
      time: performance.now(),
      cpu: process.cpuUsage(),
      mark: highWaterMark(),
    };
    peak = process.memoryUsage.rss();
    delay.reset();
  };
  const sample = () => (peak = Math.max(peak, process.memoryUsage.rss()));
  reset();
  delay.enable();
  setInterval(sample, 50).unref();
  // One of the heap limits. NODE_OPTIONS refuses it, so a container has it in its command.
  setFlagsFromString('--heap-growing-percent=30');
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');

  createServer((request, response) => {
    const { user, system } = process.cpuUsage(since.cpu);
    const usage = {
      pid: process.pid,
      seconds: (performance.now() - since.time) / 1000,
      cpuSeconds: (user + system) / 1e6,
      // The system's own mark misses nothing, but cannot be set back.
      peakMiB:
        (highWaterMark() > since.mark ? highWaterMark() : sample()) / MIB,
      delayP99Ms: delayMs(delay.percentile(99)),
      delayMaxMs: delayMs(delay.max),
    };
    // As V8 does when a process falls idle, this also gives free pages back.
    if (request.url === '/collected')
      collectGarbage({ type: 'major', flavor: 'last-resort' });
    const { rss, heapUsed } = process.memoryUsage();
    reset();
    response.end(
      JSON.stringify({ ...usage, rssMiB: rss / MIB, heapMiB: heapUsed / MIB }),
    );
  })
    .listen(port, '127.0.0.1')
    .unref();
}

// Its threads and child processes are given this file too.
if (isMainThread && !process.send)
  serveUsage(Number(process.env.USAGE_PROBE_PORT));

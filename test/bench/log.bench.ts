// How fast the log reader and the masking are, on typical and on awkward text.
/* eslint-disable @backstage/no-relative-monorepo-imports -- The engine does not export what is measured here. */
import { builtIn } from '../../packages/engine/src/packs';
import { LogReader } from '../../packages/engine/src/sources/log';
import { maskSecrets } from '../../packages/engine/src/core/maskSecrets';

const MB = 1e6;
const TARGET = 50;
const CHUNK = 64 * 1024;
const START = Date.UTC(2026, 2, 1);

type Writer = (index: number, time: string) => string;

function klog(level: string, time: string, message: string): string {
  const stamp = `${time.slice(5, 7)}${time.slice(8, 10)} ${time.slice(11, 23)}123`;
  return `${level}${stamp}       1 controller.go:148] ${message}`;
}

/** One record in twenty is a fault, and one in fifty an error that no check knows. */
const apiServer: Writer = (index, time) => {
  if (index % 40 === 0)
    return klog(
      'W',
      time,
      `Failed calling webhook, failing closed pods.example.com: failed calling webhook "pods.example.com": failed to call webhook: Post "https://hook.policy.svc:443/validate?timeout=10s": context deadline exceeded`,
    );
  if (index % 40 === 20)
    return `${klog('I', time, `Trace[${index}]: "Get" accept:application/json,resource:leases,verb:GET (01-Mar-2026 10:10:34.203) (total time: 751ms):`)}\nTrace[${index}]: ---"About to write a response" 751ms (10:10:35.955)\nTrace[${index}]: [751.7ms] [751.7ms] END`;
  if (index % 50 === 1)
    return klog(
      'E',
      time,
      `"Unhandled Error" err="request ${index} is malformed"`,
    );
  return index % 2
    ? klog(
        'I',
        time,
        `"HTTP" verb="GET" URI="/api/v1/namespaces/shop/pods/web-${index}" latency="2.31ms" userAgent="kubelet/v1.34.1 (linux/amd64)" srcIP="10.0.0.11:51234" resp=200`,
      )
    : klog(
        'I',
        time,
        `quota admission added evaluator for: widgets-${index}.example.com`,
      );
};

const etcd: Writer = (index, time) =>
  index % 20
    ? `{"level":"info","ts":"${time}","caller":"mvcc/kvstore_compaction.go:72","msg":"finished scheduled compaction","compact-revision":${index},"took":"22.3ms","current-db-size":"88 MB"}`
    : `{"level":"warn","ts":"${time}","caller":"etcdserver/util.go:170","msg":"apply request took too long","took":"1.07s","prefix":"read-only range ","request":"key:\\"/registry/pods/shop/web-${index}\\" "}`;

const olm: Writer = (index, time) =>
  `${time} stderr F time="${time}" level=info msg=${
    index % 20
      ? `"install strategy successful" csv=cache.v1.2.3 id=a${index} namespace=operators phase=Installing strategy=deployment`
      : `"requirements were not met" csv=queue.v${index} id=a${index} namespace=operators phase=Pending`
  }`;

function logOf(writer: Writer, separator = '\n'): Buffer {
  const lines = Array.from({ length: 40_000 }, (_, index) =>
    writer(index, new Date(START + index * 50).toISOString()),
  );
  return Buffer.from(lines.join(separator) + separator, 'latin1');
}

/** MB of text per second of processor time, which other work on the machine disturbs least. */
function rateOf(bytes: number, work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return bytes / (user + system);
}

function readingRate(block: Buffer, size: number): number {
  const rounds = Math.ceil(size / block.length);
  return rateOf(rounds * block.length, () => {
    const reader = new LogReader(builtIn, { referenceTime: START });
    for (let round = 0; round < rounds; round++) {
      for (let at = 0; at < block.length; at += CHUNK)
        reader.write(block.toString('utf8', at, at + CHUNK));
    }
    reader.end();
  });
}

function print(name: string, rate: number, target?: number): void {
  const verdict = target
    ? ` (target ${target}${rate < target ? ': MISSED' : ''})`
    : '';
  console.log(
    `${name.padEnd(46)}${rate.toFixed(0).padStart(5)} MB/s${verdict}`,
  );
  if (target && rate < target) process.exitCode = 1;
}

const typical = logOf(apiServer);
print('API server, klog, 100 MB', readingRate(typical, 100 * MB), TARGET);
print('API server, klog, 1 GB', readingRate(typical, 1000 * MB), TARGET);
// Taken here, before the other logs are generated.
const peak = process.resourceUsage().maxRSS / 1024;
console.log(
  `Peak memory: ${peak.toFixed(0)} MiB (target 300${peak > 300 ? ': MISSED' : ''})`,
);
if (peak > 300) process.exitCode = 1;

print(
  'API server, flattened onto one line',
  readingRate(logOf(apiServer, ' '), 100 * MB),
  TARGET,
);
print('etcd, JSON', readingRate(logOf(etcd), 100 * MB), TARGET);
print(
  'OLM, logfmt behind CRI prefixes',
  readingRate(logOf(olm), 100 * MB),
  TARGET,
);

const AWKWARD: Record<string, Writer> = {
  'a new failing webhook on every line': (index, time) =>
    klog('E', time, `failed calling webhook "w${index}.example.com": EOF`),
  'short lines': () => 'x',
  'no line break or header': () => 'a'.repeat(200),
};
for (const [name, writer] of Object.entries(AWKWARD)) {
  const block = logOf(writer, name.startsWith('no line') ? '' : '\n');
  print(`Awkward: ${name}`, readingRate(block, 10 * MB));
}

const text = typical.toString();
print(
  'Masking',
  rateOf(text.length, () => text.split('\n').forEach(maskSecrets)),
);

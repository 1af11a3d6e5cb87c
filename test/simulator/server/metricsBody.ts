import { gzipSync } from 'node:zlib';

const BUCKETS = 20_000;

/** As long as a real API server's, about 2.5 MB, and no webhook has ever failed. */
const text = [
  ...Array.from(
    { length: BUCKETS },
    (_, index) =>
      `apiserver_request_duration_seconds_bucket{component="apiserver",resource="kind${Math.floor(index / 100)}",scope="cluster",verb="GET",le="${index % 100}"} ${(index * 7919) % 10_007}`,
  ),
  'process_start_time_seconds 1.7e+09\n',
].join('\n');

export const metricsBody = { text, zipped: gzipSync(text) };

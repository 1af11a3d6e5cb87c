import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { pack } from 'tar-stream';
import { stringify } from 'yaml';

const START = Date.parse('2026-03-01T12:00:00Z');
const PER_NAMESPACE = 200;

/** `SERIAL` and `GROUP` are replaced in the text, which is faster than serialising each. */
function pod(): object {
  const container = (name: string) => ({
    name,
    image: `registry.example.com/shop/${name}:1.4.2`,
    env: Array.from({ length: 20 }, (_, i) => ({
      name: `SETTING_${i}`,
      value: `value-${i}-SERIAL`,
    })),
    resources: { limits: { cpu: '500m', memory: '256Mi' } },
  });
  const since = new Date(START).toISOString();
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: 'web-SERIAL',
      namespace: 'team-GROUP',
      creationTimestamp: since,
      labels: { app: 'web', 'pod-template-hash': 'hSERIAL' },
      ownerReferences: [
        { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'web-GROUP' },
      ],
    },
    spec: {
      nodeName: 'worker-GROUP',
      containers: ['web', 'proxy'].map(container),
    },
    status: {
      phase: 'Running',
      conditions: [
        'Initialized',
        'Ready',
        'ContainersReady',
        'PodScheduled',
      ].map(type => ({
        type,
        status: 'True',
        lastTransitionTime: since,
      })),
      containerStatuses: ['web', 'proxy'].map(name => ({
        name,
        ready: true,
        restartCount: 0,
        state: { running: { startedAt: since } },
      })),
    },
  };
}

function warning(): object {
  return {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: 'web-SERIAL.17c5', namespace: 'team-GROUP' },
    involvedObject: {
      kind: 'Pod',
      name: 'web-SERIAL',
      namespace: 'team-GROUP',
    },
    type: 'Warning',
    reason: 'Unhealthy',
    message: 'Readiness probe failed: connection refused',
    count: 1,
    lastTimestamp: new Date(START).toISOString(),
  };
}

/** The text of one namespace's objects. Every one has a name of its own. */
function namespaceOf(template: string, group: number): string[] {
  const inGroup = template.replaceAll('GROUP', String(group));
  return Array.from({ length: PER_NAMESPACE }, (_, i) =>
    inGroup.replaceAll('SERIAL', String(group * PER_NAMESPACE + i)),
  );
}

function* upTo(
  bytes: number,
  block: (index: number) => string,
): Generator<string> {
  for (let index = 0, written = 0; written < bytes; index++) {
    const text = block(index);
    written += text.length;
    yield text;
  }
}

export async function writeJsonList(
  file: string,
  bytes: number,
): Promise<void> {
  const template = [pod(), warning()]
    .map(each => JSON.stringify(each, undefined, 4))
    .join(',\n');
  await pipeline(function* list() {
    yield '{"apiVersion": "v1", "items": [\n';
    yield* upTo(
      bytes,
      group => `${group ? ',' : ''}${namespaceOf(template, group).join(',\n')}`,
    );
    yield '], "kind": "List"}\n';
  }, createWriteStream(file));
}

/** All of it is YAML that has to be parsed; in a real one, most is logs. */
export async function writeMustGather(
  file: string,
  bytes: number,
): Promise<void> {
  const archive = pack();
  const written = pipeline(
    archive,
    createGzip({ level: 1 }),
    createWriteStream(file),
  );
  const lists = [
    ['pods', 'PodList', stringify([pod()])],
    ['events', 'EventList', stringify([warning()])],
  ];
  for (let group = 0, size = 0; size < bytes; group++) {
    for (const [plural, kind, template] of lists) {
      const text = `apiVersion: v1\nitems:\n${namespaceOf(template, group).join('')}kind: ${kind}\n`;
      const name = `must-gather/namespaces/team-${group}/core/${plural}.yaml`;
      await new Promise(resolve => archive.entry({ name }, text, resolve));
      size += text.length;
    }
  }
  archive.entry(
    { name: 'must-gather/timestamp' },
    new Date(START).toISOString(),
  );
  archive.finalize();
  await written;
}

/** An API server's log, in which one line in twenty is a fault. */
export async function writeLog(file: string, bytes: number): Promise<void> {
  const second = (index: number) => {
    const head = `0301 ${new Date(START + index * 1000).toISOString().slice(11, 19)}.000000       1`;
    return Array.from({ length: 500 }, (_, i) =>
      i % 20
        ? `I${head} httplog.go:132] "HTTP" verb="GET" URI="/api/v1/namespaces/team-${i}/pods/web-${index}" latency="2.1ms" userAgent="kubelet/v1.31.2" srcIP="10.0.3.${i % 250}:41234" resp=200\n`
        : `W${head} dispatcher.go:210] Failed calling webhook, failing open policy.example.com: failed calling webhook "policy.example.com": failed to call webhook: Post "https://policy.guard.svc:443/validate?timeout=10s": context deadline exceeded\n`,
    ).join('');
  };
  await pipeline(upTo(bytes, second), createWriteStream(file));
}

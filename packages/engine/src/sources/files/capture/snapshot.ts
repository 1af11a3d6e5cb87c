import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { kindOf } from '../../../state/kinds';
import { Probes } from '../../../state/Probes';
import { Query } from '../../../state/Query';
import {
  fields,
  listOf,
  message,
  number,
  optional,
  Shape,
  text,
  textMap,
  texts,
} from '../../../state/shapes/shape';
import { timeOf } from '../../../util/time';
import { InputError } from '../InputError';

/** What `cluster-health snapshot` writes beside the objects. */
export interface SnapshotHeader {
  capturedAt: number;
  read: Query[];
  coverage: Coverage[];
  probes: Probes;
}

const STATES: Coverage['state'][] = [
  'read',
  'absent',
  'forbidden',
  'failed',
  'not-collected',
];

const amount: Shape<number> = value => number(value) ?? 0;
const word: Shape<string> = value => text(value) ?? '';

const header = fields({
  version: number,
  capturedAt: text,
  read: listOf(
    fields({
      kind: word,
      namespace: text,
      name: text,
      labels: optional(textMap()),
      node: text,
    }),
  ),
  coverage: listOf(fields({ kind: word, state: text, detail: message })),
  probes: fields({
    readyz: optional(fields({ passing: texts, failing: texts })),
    etcd: listOf(fields({ at: amount, storageMs: amount, cacheMs: amount })),
    webhookFailures: listOf(
      fields({
        webhook: word,
        failedOpen: amount,
        failedClosed: amount,
        from: amount,
        to: amount,
      }),
    ),
  }),
});

/** Reads the `clusterHealth` field of a snapshot's List. */
export function parseSnapshot(value: unknown): SnapshotHeader {
  const { version, capturedAt, read, coverage, probes } = header(value);
  const time = timeOf(capturedAt);
  if (version !== 1 || time === undefined) {
    throw new InputError(
      'is a snapshot in a format that this version cannot read',
      'Update cluster-health.',
    );
  }
  const { readyz, etcd, webhookFailures } = probes;
  return {
    capturedAt: time,
    read: read.flatMap(query => {
      const kind = kindOf(query.kind);
      return kind ? [{ ...query, kind }] : [];
    }),
    coverage: coverage.map(each => ({
      ...each,
      state: STATES.find(state => state === each.state) ?? 'failed',
    })),
    probes: {
      ...(readyz && {
        readyz: { passing: [...readyz.passing], failing: [...readyz.failing] },
      }),
      ...(etcd.length && { etcd: [...etcd] }),
      ...(webhookFailures.length && { webhookFailures: [...webhookFailures] }),
    },
  };
}

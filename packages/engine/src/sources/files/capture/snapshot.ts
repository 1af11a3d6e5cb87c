import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Probes } from '../../../core/Probes';
import { Query } from '../../../core/Query';
import { Registry } from '../../../core/Registry';
import {
  fields,
  flag,
  listOf,
  message,
  number,
  optional,
  Shape,
  text,
  textMap,
  texts,
} from '../../../core/shape';
import { timeOf } from '../../../core/time';
import { InputError } from '../input/InputError';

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
const ifAny = <T>(list: readonly T[]) => (list.length ? list : undefined);

/** Written in ms or as a timestamp, and one that a `Date` can hold. */
const moment: Shape<number> = value =>
  new Date(number(value) ?? word(value)).getTime() || 0;
const validity = { notBefore: moment, notAfter: moment };

const header = fields({
  version: number,
  capturedAt: text,
  read: listOf(
    fields({
      kind: word,
      group: text,
      namespace: text,
      name: text,
      labels: optional(textMap()),
      node: text,
    }),
  ),
  coverage: listOf(
    fields({ kind: word, group: text, state: text, detail: message }),
  ),
  probes: fields({
    polled: flag,
    version: message,
    certificates: optional(
      fields({
        serving: optional(fields(validity)),
        authority: optional(fields(validity)),
      }),
    ),
    credential: optional(
      fields({
        ...validity,
        type: (value): 'token' | 'certificate' =>
          value === 'token' ? value : 'certificate',
      }),
    ),
    metricsSince: value => (value === undefined ? value : moment(value)),
    deprecatedApis: listOf(
      fields({ name: word, removedIn: word, calledAt: moment }),
    ),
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
export function parseSnapshot(
  value: unknown,
  registry: Registry,
): SnapshotHeader {
  const { version, capturedAt, read, coverage, probes } = header(value);
  const time = timeOf(capturedAt);
  if (version !== 1 || time === undefined) {
    throw new InputError(
      'is a snapshot in a format that this version cannot read',
      'Update cluster-health.',
    );
  }
  const { etcd, webhookFailures: failures } = probes;
  return {
    capturedAt: time,
    read: read.flatMap(({ group, ...query }) => {
      const kind = registry.inGroup(query.kind, group);
      return kind ? [{ ...query, kind }] : [];
    }),
    coverage: coverage.map(each => ({
      ...each,
      // The first snapshots name no groups.
      group: each.group ?? (registry.find(each.kind)?.group || undefined),
      state: STATES.find(state => state === each.state) ?? 'failed',
    })),
    probes: {
      ...probes,
      etcd: ifAny(etcd),
      deprecatedApis: ifAny(probes.deprecatedApis),
      webhookFailures: ifAny(failures),
    },
  };
}

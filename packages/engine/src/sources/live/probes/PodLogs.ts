import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterState } from '../../../core/ClusterState';
import { distinct } from '../../../core/collections';
import { LogDigest } from '../../../core/LogDigest';
import { objectsOf } from '../../../core/objectsOf';
import { fullName, refOf } from '../../../core/refs';
import { Registry } from '../../../core/Registry';
import { Diagnosis } from '../../../core/Verdict';
import { Pod } from '../../../model/kinds/workloads';
import { LogReader } from '../../log';
import { ApiClient } from '../connection/ApiClient';
import { asReadError, ReadError } from '../connection/ReadError';
import { objectPath } from '../feeds/paths';

const POD_LIMIT = 5;
const TAIL = {
  tailLines: '200',
  limitBytes: String(256 * 1024),
  timestamps: 'true',
};

interface Tail {
  /** The container and its run. */
  run: string;
  askedAt: number;
  digest?: LogDigest;
  error?: ReadError;
}

/** The container most likely to tell what is wrong, if any has run. */
function suspect({
  status,
}: Pod):
  { container: string; previous: boolean; restarts: number } | undefined {
  const ran = [
    ...status.initContainerStatuses.filter(each => !each.ready),
    ...status.containerStatuses,
  ].filter(
    ({ state, lastState }) =>
      state.running ?? state.terminated ?? lastState.terminated,
  );
  const chosen =
    ran.find(each => !each.ready) ??
    ran.find(each => each.restartCount) ??
    ran[0];
  if (!chosen?.name) return undefined;
  const previous = Boolean(
    chosen.lastState.terminated && !chosen.state.terminated && !chosen.ready,
  );
  return {
    container: chosen.name,
    previous,
    restarts: chosen.restartCount ?? 0,
  };
}

/** The ends of the logs of the few pods that alarms point at. Only their digests are kept. */
export class PodLogs {
  private tails = new Map<string, Tail>();

  constructor(
    private readonly client: ApiClient,
    private readonly registry: Registry,
    private readonly onChange: () => void,
  ) {}

  get digests(): LogDigest[] {
    return distinct([...this.tails.values()].map(each => each.digest));
  }

  get coverage(): Coverage[] {
    const tails = [...this.tails.values()];
    const error = tails.find(each => each.error)?.error;
    if (error) return [{ kind: 'pods/log', ...error.coverage }];
    return tails.some(each => each.digest)
      ? [{ kind: 'pods/log', state: 'read' }]
      : [];
  }

  /** Forgets the pods that no incident points at any more, and returns the reads that it started. */
  want(incidents: readonly Diagnosis[], state: ClusterState): Promise<void>[] {
    const pods = distinct(
      incidents
        .filter(each => each.severity !== 'info')
        .flatMap(each => {
          const refs = objectsOf(each).filter(({ kind }) => kind === Pod.kind);
          return distinct(
            refs.map(({ name, namespace }) => state.find(Pod, name, namespace)),
          )
            .filter(suspect)
            .slice(0, 2);
        }),
    ).slice(0, POD_LIMIT);

    const before = this.tails;
    this.tails = new Map();
    return pods.flatMap(pod => {
      const key = fullName(pod.metadata);
      const run = JSON.stringify(suspect(pod));
      const tail = before.get(key) ?? { run, askedAt: 0 };
      this.tails.set(key, tail);
      if (
        Date.now() - tail.askedAt <
        (tail.run === run ? 5 : 1) * this.client.timings.rejudge
      )
        return [];
      Object.assign(tail, { run, askedAt: Date.now() });
      return [this.read(pod, tail).then(this.onChange)];
    });
  }

  private async read(pod: Pod, tail: Tail): Promise<void> {
    const { container = '', previous } = suspect(pod) ?? {};
    const search = new URLSearchParams({
      ...TAIL,
      container,
      previous: String(previous),
    });
    try {
      const text = await this.client.text(
        `${objectPath(Pod, pod.metadata.name, pod.metadata.namespace)}/log?${search}`,
      );
      const reader = new LogReader(this.registry, {
        pod: refOf(pod),
        referenceTime: this.client.clock.now(),
      });
      reader.write(text);
      tail.digest = reader.end();
      tail.error = undefined;
    } catch (thrown) {
      const error = asReadError(thrown);
      // The pod is gone, or that run left no log.
      tail.error = [204, 400, 404].includes(error.details.status ?? 0)
        ? undefined
        : error;
    }
  }
}

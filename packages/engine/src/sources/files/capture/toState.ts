import { ClusterState } from '../../../core/ClusterState';
import { LogDigest } from '../../../core/LogDigest';
import { Registry } from '../../../core/Registry';
import { Pod } from '../../../model/kinds/workloads';
import { InputError } from '../InputError';
import { Capture } from './Capture';
import { CaptureTime, captureTime } from './captureTime';
import { coverageOf, lossIn, wholeLists } from './coverage';
import { missingFiles } from './missingFiles';
import { identityOf, isNewer, Stored } from './ObjectStore';
import { Part } from './Part';
import { clashOf, rivalryIn, severalCaptures } from './rivalCaptures';

export interface CapturedState extends CaptureTime {
  state: ClusterState;
}

function nothingToJudge(parts: readonly Part[]): InputError {
  const refusal = parts.find(part => part.refusal)?.refusal;
  return (
    refusal ??
    new InputError(
      'holds nothing to judge: no operators, CSRs, leases, events, nodes, webhooks or pods from a cluster',
    )
  );
}

function newestCopies({ parts, store }: Capture): Iterable<Stored> {
  const newest = new Map<string, Stored>();
  for (const stored of parts.flatMap(part => [...store.of(part)])) {
    const other = newest.get(identityOf(stored.object));
    const clash = other && clashOf(stored, other);
    if (clash) throw severalCaptures(clash);
    if (!other || isNewer(stored, other))
      newest.set(identityOf(stored.object), stored);
  }
  return newest.values();
}

/** The logs to judge. One with errors and nothing that the checks know becomes a gap. */
function logsOf(part: Part, capture: Capture, pods: Set<string>): LogDigest[] {
  const isCollectors =
    part.layout !== 'loose' ||
    capture.positionOf(part.layout, part.root) === 'among';
  return part.logs.flatMap(({ path, digest }) => {
    if (isCollectors) {
      // Every real log has stray errors, and a pod's own is only evidence.
      const names = path.replace(/(?:-previous)?\.log$/, '').split('/');
      const observations = digest.observations.filter(
        each => !['other-error', 'passing-error'].includes(each.topic),
      );
      return digest.recognised && !names.some(name => pods.has(name))
        ? [{ ...digest, observations }]
        : [];
    }
    if (digest.recognised) return [digest];
    part.gaps.push({
      state: 'failed',
      detail: `${path || 'The input'} holds errors, and no log message that the checks know`,
      advice: 'Read them, or leave that log out.',
    });
    return [];
  });
}

/** Puts together the parts of an input that count. Throws if they hold nothing to judge, or several captures. */
export function toState(
  registry: Registry,
  capture: Capture,
  name: string,
  now?: number,
): CapturedState {
  const { parts, store } = capture;
  const state = new ClusterState(registry);
  const rivalry = rivalryIn(capture);
  if (rivalry) throw severalCaptures(rivalry);
  for (const { kind, object } of newestCopies(capture)) state.put(kind, object);

  const pods = new Set(state.all(Pod).map(pod => pod.metadata.name));
  for (const part of parts) {
    state.logs.push(...part.podLogs, ...logsOf(part, capture, pods));
    state.probes = part.snapshot?.probes ?? state.probes;
    const missing = missingFiles(part, capture);
    if (!missing) continue;
    part.gaps.push({
      state: 'failed',
      detail: `The must-gather is incomplete: it lacks ${missing}`,
      advice: 'Copy or gather it again.',
      container: part.root,
    });
  }
  if (
    !parts.some(part => part.hasSubjects || part.snapshot) &&
    state.logs.every(log => log.pod)
  ) {
    throw nothingToJudge(parts);
  }

  for (const query of wholeLists(parts, store)) state.markRead(query);
  for (const coverage of coverageOf(parts, store)) state.cover(coverage);
  state.gaps.push(...lossIn(parts));
  return { state, ...captureTime(state, capture, name, now) };
}

import { ClusterState } from '../../../core/ClusterState';
import { LogDigest, UNKNOWN_ERRORS } from '../../../core/LogDigest';
import { Pod } from '../../../model/kinds/workloads';
import { addPaste } from '../../paste';
import { InputError } from '../input/InputError';
import { LIMITS } from '../input/limits';
import { Capture } from './Capture';
import { CapturedState, captureTime } from './captureTime';
import { coverageOf, lossIn, uncollectedAddOns, wholeLists } from './coverage';
import { Folder } from './Folder';
import { missingFromMustGather } from './missingFromMustGather';
import { objectsOfOneCapture } from './objectsOfOneCapture';

/** The logs to judge. Among other files, one with errors and nothing that the checks know becomes a gap. */
function logsOf(
  folder: Folder,
  capture: Capture,
  pods: Set<string>,
): LogDigest[] {
  const isCollectors =
    folder.layout !== 'loose' ||
    capture.positionOf(folder.layout, folder.root) !== 'beside';
  return folder.logs.flatMap(({ path, digest }) => {
    if (isCollectors) {
      // Every real log has stray errors, and a pod's own is only evidence.
      const names = path.replace(/(?:-previous)?\.log$/, '').split('/');
      const observations = digest.observations.filter(
        each => !UNKNOWN_ERRORS.includes(each.topic),
      );
      return digest.recognised && !names.some(name => pods.has(name))
        ? [{ ...digest, observations }]
        : [];
    }
    if (digest.recognised || !path) return [digest];
    folder.gaps.push({
      state: 'failed',
      detail: `${path || 'The input'} holds errors, and no log message that the checks know`,
      advice: 'Read them, or leave that log out.',
    });
    return [];
  });
}

/** Puts together the folders of an input that count. Throws if they hold nothing to judge, or several captures. */
export function toState(capture: Capture, name: string): CapturedState {
  const { folders, registry } = capture;
  const state = new ClusterState(registry);
  for (const { kind, object } of objectsOfOneCapture(capture))
    state.put(kind, object);

  const pods = new Set(state.all(Pod).map(pod => pod.metadata.name));
  for (const folder of folders) {
    state.logs.push(...folder.podLogs, ...logsOf(folder, capture, pods));
    state.probes = folder.snapshot?.probes ?? state.probes;
    const missing = missingFromMustGather(folder, capture);
    if (!missing) continue;
    folder.gaps.push({
      state: 'failed',
      detail: `The must-gather is incomplete: it lacks ${missing}`,
      advice: 'Copy or gather it again.',
      container: folder.root,
    });
  }
  const pastes = folders
    .filter(({ layout, root }) => capture.positionOf(layout, root) === 'beside')
    .flatMap(folder => folder.pastes);
  if (
    !pastes.length &&
    !folders.some(folder => folder.hasSubjects || folder.snapshot) &&
    state.logs.every(log => log.pod)
  ) {
    if (!folders.some(folder => folder.hasUnjudged)) {
      throw (
        folders.find(folder => folder.refusal)?.refusal ??
        new InputError(
          'holds nothing to judge: no operators, CSRs, leases, events, nodes, webhooks or pods from a cluster',
        )
      );
    }
    state.gaps.push(
      'The input holds nothing to judge: the status of its custom resources does not say whether they are well.',
    );
  }
  if (capture.customKinds.overflowed)
    state.gaps.push(
      `The input holds more than ${LIMITS.customKinds} kinds of custom resource, which is the limit, so some were not judged.`,
    );

  for (const query of wholeLists(capture)) state.markRead(query);
  for (const coverage of coverageOf(capture)) state.cover(coverage);
  for (const coverage of uncollectedAddOns(state)) state.cover(coverage);
  state.gaps.push(...lossIn(folders));
  const time = captureTime(state, capture, name);
  if (pastes.length) addPaste(state, pastes, time.now);
  return { state, ...time };
}

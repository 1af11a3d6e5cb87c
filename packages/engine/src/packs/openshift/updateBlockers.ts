import type { Facts } from '@cluster-health/backstage-plugin-cluster-health-common';
import { BlockerCheck } from '../../core/BlockerCheck';
import { ClusterView } from '../../core/ClusterView';
import { KubeObject } from '../../core/Kind';
import { conditionOf } from '../../core/objects';
import { clip, quote } from '../../core/prose';
import { describeRef, refOf } from '../../core/refs';
import { isServed } from '../../model/installed';
import { kubernetesVersion } from '../../model/kubernetesVersion';
import { whyUnseen } from '../../model/whyUnseen';
import { ClusterOperator, ClusterVersion, MachineConfigPool } from './kinds';

function isOpenShift(state: ClusterView): boolean {
  return [ClusterVersion, ClusterOperator].some(
    kind =>
      state.unsorted<KubeObject>(kind).length > 0 ||
      isServed(state, kind.group),
  );
}

/** While an update is under way, the version is still the last that was completed. */
export function openShiftFacts(state: ClusterView): Facts {
  const [cluster] = state.known(ClusterVersion);
  if (!cluster) return {};
  const { history, desired } = cluster.status;
  const version =
    (history.find(each => each.state === 'Completed') ?? history[0])?.version ??
    desired.version;
  if (!version) return {};
  const kubernetes = state.memo(kubernetesVersion);
  return {
    version: clip(version, 60),
    kubernetesVersion: kubernetes && clip(kubernetes, 60),
    distribution: version.includes('okd') ? 'OKD' : 'OpenShift',
  };
}

const notUpgradeable: BlockerCheck = {
  id: 'not-upgradeable',
  finds: 'The ClusterVersion or a ClusterOperator has `Upgradeable=False`.',
  *run(state) {
    if (!isOpenShift(state)) return;
    // There is only one, and a must-gather holds each operator in a file of its own.
    if (!state.known(ClusterVersion).length)
      yield* whyUnseen(state, ClusterVersion);
    if (state.coverageOf(ClusterOperator) !== 'read')
      yield* whyUnseen(state, ClusterOperator);
    for (const object of [
      ...state.known(ClusterVersion),
      ...state.known(ClusterOperator),
    ]) {
      const condition = conditionOf(object, 'Upgradeable', 'False');
      if (!condition) continue;
      yield {
        object: refOf(object),
        message: `${describeRef(object)} holds back the next minor version${condition.reason ? ` (${condition.reason})` : ''}: ${quote(condition.message)}`,
      };
    }
  },
};

const updateUnderWay: BlockerCheck = {
  id: 'update-under-way',
  finds:
    "The ClusterVersion's last update has not been completed, or a MachineConfigPool is updating its nodes.",
  run: state => [
    ...state
      .known(ClusterVersion)
      .filter(each => each.status.history[0]?.state === 'Partial')
      .map(each => ({
        object: refOf(each),
        message: `The update to ${each.status.history[0].version} has not been completed.`,
      })),
    // An update counts as completed before the workers have it.
    ...state
      .known(MachineConfigPool)
      .filter(each => conditionOf(each, 'Updating', 'True'))
      .map(each => ({
        object: refOf(each),
        message: `${describeRef(each)} is still updating its nodes.`,
      })),
  ],
};

const poolNotUpdating: BlockerCheck = {
  id: 'pool-cannot-update',
  finds: 'A MachineConfigPool with nodes is paused or degraded.',
  *run(state) {
    if (isOpenShift(state) && state.coverageOf(MachineConfigPool) !== 'read')
      yield* whyUnseen(state, MachineConfigPool);
    for (const pool of state.known(MachineConfigPool)) {
      const degraded = conditionOf(pool, 'Degraded', 'True');
      const paused = pool.spec.paused && pool.status.machineCount !== 0;
      if (!degraded && !paused) continue;
      yield {
        object: refOf(pool),
        message: `${describeRef(pool)} is ${degraded ? 'degraded' : 'paused'}, so its nodes would not be updated.`,
        values: { case: degraded ? 'degraded' : 'paused' },
      };
    }
  },
};

export const updateBlockers = [notUpgradeable, updateUnderWay, poolNotUpdating];

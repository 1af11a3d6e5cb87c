import { ClusterView } from '../../core/ClusterView';
import { changedAt, createdAt } from '../../core/objects';
import { Change } from '../../core/Pack';
import { listed } from '../../core/prose';
import { fullName, refOf } from '../../core/refs';
import { loopOf } from './csvHistory';
import { ClusterServiceVersion, InstallPlan } from './kinds';

export function operatorChanges(state: ClusterView): Change[] {
  const installed = state
    .known(ClusterServiceVersion)
    .filter(
      csv => csv.status.phase === 'Succeeded' && !loopOf(csv, state.now).length,
    )
    .map(csv => ({
      at: changedAt(csv.status),
      text: `CSV ${fullName(csv.metadata)} reached Succeeded.`,
      object: refOf(csv),
    }));
  const held = state
    .known(InstallPlan)
    .filter(plan => plan.status.phase === 'RequiresApproval')
    .map(plan => ({
      at: createdAt(plan),
      text: `${listed(plan.spec.clusterServiceVersionNames)} waits for manual approval.`,
      object: refOf(plan),
    }));
  return [...installed, ...held];
}

import { ClusterView } from '../core/ClusterView';
import { Finding } from '../core/Finding';
import { Kind } from '../core/Kind';
import { PlatformComponent } from '../core/PlatformComponent';
import { listed } from '../core/prose';
import { describeRef, ObjectRef, ref, refsOf } from '../core/refs';
import { componentWorkloads } from './components';
import { complaintsOf } from './conventions';
import { Resource } from './kinds/resource';
import { leaderLeases } from './leases';
import { wantedReplicas, Workload } from './ownership';

export function workloadsOf(
  state: ClusterView,
  component: PlatformComponent,
): Workload[] {
  return state.memo(componentWorkloads).get(component) ?? [];
}

/** A component's workloads, and the leases that their pods lead by. */
export function partsOf(
  state: ClusterView,
  component: PlatformComponent,
): ObjectRef[] {
  const workloads = workloadsOf(state, component);
  const leases = leaderLeases(state).filter(({ spec }) =>
    workloads.some(({ metadata }) =>
      spec.holderIdentity?.startsWith(`${metadata.name}-`),
    ),
  );
  return refsOf(workloads, leases);
}

/** The component that reconciles `kinds`. Their objects need it, but for those with an error of their own. */
export function defineController(
  kinds: readonly Kind<Resource>[],
  component: PlatformComponent,
): PlatformComponent {
  const controller: PlatformComponent = {
    ...component,
    neededBy(state) {
      const workloads = workloadsOf(state, controller);
      // A poll drops the well, which are all that there is to show that a stopped controller is in use.
      const isStopped = workloads.length && !workloads.some(wantedReplicas);
      const objects = kinds.flatMap(kind =>
        (isStopped ? state.list(kind).items : state.known(kind)).map(
          object => ({ kind, object }),
        ),
      );
      const waiting = objects.filter(({ kind, object }) =>
        complaintsOf(kind, object, state.now).every(
          ({ stage, unattended }) => unattended || stage === 'changing',
        ),
      );
      return refsOf(
        (isStopped && !waiting.length ? objects : waiting).map(
          each => each.object,
        ),
      );
    },
  };
  return controller;
}

/** For the finding of an object that its controller has left alone: several of them are one fault, the controller's. */
export function leftAloneBy(
  state: ClusterView,
  controller: PlatformComponent,
): Pick<Finding, 'dependsOn' | 'alike'> {
  const { name, effect } = controller;
  const parts = state.memoBy(partsOf, controller);
  return {
    dependsOn: parts,
    alike: {
      key: `unattended|${name}`,
      describe: findings => ({
        object: parts[0] ?? ref('Component', name),
        title: `${name} leaves ${findings.length} objects unattended`,
        explanation: `${name} is not acting on ${listed(findings.map(each => describeRef(each.object)))}. If it has stopped, ${effect}. ${findings[0].explanation}`,
      }),
    },
  };
}

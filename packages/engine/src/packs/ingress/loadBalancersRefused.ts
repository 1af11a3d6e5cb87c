import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { groupsOf, present } from '../../core/collections';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { listed, quote, sentences } from '../../core/prose';
import { describeRef, ObjectRef, ref, refKey, refOf } from '../../core/refs';
import { bySince } from '../../core/time';
import { workloadsOf } from '../../model/components';
import { countTenants } from '../../model/tenants';
import { warningEvidence } from '../../model/warnings';
import { awsController, metalLbController } from './components';
import { IPAddressPool } from './kinds';
import {
  Refused,
  refusedChanges,
  Waiting,
  waitingForAddress,
} from './waitingForAddress';

/** What no tenant can mend: the controller's credentials, the account's limits, the network's tags. */
const OF_PROVIDER =
  /AccessDenied|UnauthorizedOperation|AuthorizationFailed|not authorized to perform|WebIdentityErr|NoCredentialProviders|(?:retrieve|refresh cached) credentials|InvalidClientTokenId|ExpiredToken|invalid_client|TooManyLoadBalancers|Limit(?:Exceeded|Reached)|quota.{0,60}exceeded|exceed.{0,60}quota|auto-discover subnets|could not find any suitable subnets|unable to (?:resolve|discover) at least one subnet/i;
const POOL_FULL = /no available IPs/;

interface Obstacle {
  object: ObjectRef;
  fault: string;
}

function inMetalLb(
  state: ClusterView,
  { target, refusal }: Waiting,
): Obstacle | undefined {
  const [controller] = workloadsOf(state, metalLbController);
  if (
    refusal
      ? !POOL_FULL.test(refusal.message ?? '')
      : !controller || target.kind !== 'Service'
  )
    return undefined;
  const { items, complete } = state.list(IPAddressPool);
  const [asked] = Object.values(target.metadata.annotations);
  const pools = items.filter(({ metadata, spec }) =>
    asked ? metadata.name === asked : spec.autoAssign !== false,
  );
  const full = pools.filter(({ status }) =>
    refusal
      ? !status.availableIPv4
      : status.availableIPv4 === 0 && status.assignedIPv4,
  );
  if (full.length && (refusal || full.length === pools.length))
    return {
      object: refOf(full[0]),
      fault: `MetalLB's pool ${listed(full.map(each => each.metadata.name))} has no free address`,
    };
  const object = controller ? refOf(controller) : ref('Component', 'metallb');
  if (complete && !items.length)
    return { object, fault: 'MetalLB has no IPAddressPool' };
  return refusal && !asked
    ? { object, fault: 'MetalLB has no address that it may give' }
    : undefined;
}

function inCloud(
  state: ClusterView,
  { refusal }: Refused,
): Obstacle | undefined {
  if (!OF_PROVIDER.test(refusal?.message ?? '')) return undefined;
  const [controller] = refusal?.reason?.endsWith('Model')
    ? workloadsOf(state, awsController)
    : [];
  return {
    object: controller
      ? refOf(controller)
      : ref('Component', 'cloud-load-balancers'),
    fault: `The cloud refuses ${controller ? `the calls of ${describeRef(controller)}` : 'to set up load balancers'}`,
  };
}

function describe(victims: (Refused & { obstacle: Obstacle })[]): Finding {
  const [
    {
      obstacle: { object, fault },
      since,
      object: first,
    },
  ] = victims;
  const refusal = victims.find(each => each.refusal)?.refusal;
  const waiting = listed(victims.map(each => describeRef(each.object)));
  return {
    object,
    severity: 'warning',
    title: fault,
    explanation: sentences(
      `${fault}, which holds up ${waiting}.`,
      refusal && quote(refusal.message, 340),
      'Load balancers that exist go on working.',
    ),
    evidence: present(
      evidence(object, `${victims.length} held up`),
      victims
        .slice(0, 5)
        .flatMap(each => (each.refusal ? warningEvidence(each.refusal) : [])),
    ),
    since,
    explains: victims.map(each => each.object),
    // A controller that is down is the likelier reason.
    dependsOn: [object],
    reach: { only: 'whatever needs a new load balancer, or a change to one' },
    values: {
      victimKind: first.kind.toLowerCase(),
      victimNamespace: first.namespace,
      victim: first.name,
    },
  };
}

export const loadBalancersRefused: Check = {
  id: 'load-balancers-refused',
  subject: 'ingress',
  finds: 'Warning. MetalLB or the cloud refuses load balancers.',
  graceSeconds: 600,
  run(state) {
    const blocked = [
      ...state.memo(waitingForAddress).map(each => ({
        ...each,
        obstacle: inMetalLb(state, each) ?? inCloud(state, each),
      })),
      ...refusedChanges(state).map(each => ({
        ...each,
        obstacle: inCloud(state, each),
      })),
    ].flatMap(({ obstacle, ...each }) =>
      obstacle ? [{ ...each, obstacle }] : [],
    );
    return (
      groupsOf(blocked.sort(bySince(state.now)), each =>
        refKey(each.obstacle.object),
      )
        // Of one Service in a cloud whose controller is out of sight, its own finding says as much.
        .filter(
          victims =>
            victims[0].obstacle.object.kind !== 'Component' ||
            countTenants(victims) > 1,
        )
        .map(describe)
    );
  },
};

import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { Kind } from '../../core/Kind';
import { byCreation, conditionOf, createdAt } from '../../core/objects';
import { listed } from '../../core/prose';
import { ref, refOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { Namespace } from '../../model/kinds/core';
import {
  ClusterServiceVersion,
  InstallPlan,
  OperatorGroup,
  Subscription,
} from './kinds';

type Member = ClusterServiceVersion | Subscription | InstallPlan;

function complainsOfNoGroup(member: Member): boolean {
  if (member.kind === 'ClusterServiceVersion')
    return member.status.reason === 'NoOperatorGroup';
  return (
    member.kind === 'InstallPlan' &&
    member.status.phase === 'Installing' &&
    /no operator group/.test(conditionOf(member, 'Installed')?.message ?? '')
  );
}

/** From OLM 0.21 a Subscription without a group gets no state, no plan and no error. */
function isIgnored(member: Member): boolean {
  return member.kind === 'Subscription' && !member.status.installedCSV;
}

function groupFinding(state: ClusterView, members: Member[]): Finding | [] {
  const { namespace = '' } = members[0].metadata;
  const { items, complete } = state.list(OperatorGroup, { namespace });
  const shared = {
    severity: 'warning' as const,
    identity: namespace,
    explains: members.map(refOf),
  };
  if (items.length > 1) {
    const groups = items.toSorted(byCreation);
    const newest = groups[groups.length - 1];
    return {
      ...shared,
      object: refOf(newest),
      values: { case: 'several' },
      title: `Namespace ${namespace} has ${groups.length} OperatorGroups`,
      explanation: `Namespace ${namespace} has the OperatorGroups ${listed(groups.map(each => each.metadata.name))}, and OLM needs exactly one (TooManyOperatorGroups). The newest, ${newest.metadata.name}, is the likely intruder. Operators there keep running, but none can be installed or upgraded.`,
      evidence: groups
        .slice(0, 5)
        .map(each => evidence(each, 'Created', createdAt(each))),
      since: createdAt(newest),
    };
  }
  const waiting = members.filter(
    each => complainsOfNoGroup(each) || (complete && isIgnored(each)),
  );
  const leaving = state.get(Namespace, namespace).object?.metadata
    .deletionTimestamp;
  if (items.length || !waiting.length || leaving) return [];
  const note = 'Waits in a namespace without an OperatorGroup';
  return {
    ...shared,
    object: ref(Namespace, namespace),
    values: { case: 'none', namespace },
    title: `Namespace ${namespace} has no OperatorGroup`,
    explanation: `OLM installs operators only in a namespace with exactly one OperatorGroup, and ${namespace} has none. ${waiting[0].kind} ${waiting[0].metadata.name} waits for one.`,
    evidence: waiting
      .slice(0, 3)
      .map(each => evidence(each, note, createdAt(each))),
    since: earliest(waiting.map(createdAt)),
  };
}

export const operatorGroupInvalid: Check = {
  id: 'operatorgroup-invalid',
  subject: 'operators',
  finds:
    'Warning. A namespace with operators has several OperatorGroups, or none.',
  graceSeconds: 300,
  run(state) {
    const members = (
      [ClusterServiceVersion, Subscription, InstallPlan] as Kind<Member>[]
    ).flatMap(kind => state.known(kind));
    return groupsOf(members, each => each.metadata.namespace ?? '').flatMap(
      group => groupFinding(state, group),
    );
  },
};

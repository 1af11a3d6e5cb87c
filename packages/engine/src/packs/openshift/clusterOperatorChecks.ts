import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct, present } from '../../core/collections';
import { conditionFinding } from '../../core/conditionFinding';
import { logEvidence } from '../../core/evidence';
import { Finding, Likeness } from '../../core/Finding';
import { Condition } from '../../core/metadata';
import { changedAt, conditionOf } from '../../core/objects';
import { listed } from '../../core/prose';
import { ObjectRef, ref, refOf, refsOf } from '../../core/refs';
import { isWithin, MINUTE } from '../../core/time';
import { Namespace, Node } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { mentionedIn } from '../../model/mentionedIn';
import {
  isNodeDown,
  nodeOutages,
  nodesIfAllDown,
} from '../../model/nodeOutage';
import { reportedNodes } from '../../model/reportedNodes';
import { unreadPods } from '../../model/unreadPods';
import { isProgressOverdue } from './isProgressOverdue';
import { ClusterOperator, MachineConfigPool } from './kinds';
import { operatorReach } from './operatorReach';
import { SHARED_NAMESPACE } from './operatorsOfNamespace';

const PACKAGE_SERVER = ref(
  'ClusterServiceVersion',
  'packageserver',
  'openshift-operator-lifecycle-manager',
  'operators.coreos.com',
);

/** Operators that fail when another does, as their health checks go through it. */
const NEEDS: Record<string, string[] | undefined> = {
  authentication: ['ingress'],
  console: ['ingress', 'authentication'],
};

/** Each of these fails with those before it, and all other operators with any of them. */
const FOUNDATIONS = [
  'etcd',
  'kube-apiserver',
  'network',
  'dns',
  'openshift-apiserver',
  'ingress',
];

const THROUGH_ROUTES =
  /route|ingress|oauthserverservice|oauthclient|wellknown/i;

const ON_NODE = /\bon node "?([a-z0-9]+(?:[.-][a-z0-9]+)+)/g;
const NAMESPACES_READ = 5;
/** Unrelated operators may well share a message as short as "context deadline exceeded". */
const DISTINCTIVE_LENGTH = 60;

function ownPods(
  state: ClusterView,
  { metadata, status }: ClusterOperator,
  message = '',
): ObjectRef[] {
  const named = message.match(/\bopenshift(-[a-z]+)+/g) ?? [];
  const related = status.relatedObjects.map(each => each.name);
  return distinct([
    `openshift-${metadata.name}`,
    ...related.filter(name => named.some(each => each === name)),
    ...related,
  ])
    .filter(namespace => !SHARED_NAMESPACE.test(namespace))
    .filter(
      namespace =>
        state.get(Namespace, namespace).state !== 'missing' ||
        state.known(Pod, namespace).length,
    )
    .slice(0, NAMESPACES_READ)
    .flatMap(namespace => [
      ...state.list(Pod, { namespace }).items.map(refOf),
      ...unreadPods(state, namespace),
    ]);
}

/** An operator notices missing pods only when its wait for them times out. */
const NOTICES_WITHIN = 45 * MINUTE;

const LACKS_PODS =
  /daemonset|instances are unavailable|pods? (are|is) not|available replica|members? (are|is) (available|unhealthy)/i;

/** These run a pod on each node. */
const ON_EVERY_NODE = /^(?:dns|network|machine-config|monitoring|node-tuning)$/;

/** Operators count the pods that they lack without saying where those ran. */
function nodesLostBefore(
  state: ClusterView,
  condition: Condition,
): ObjectRef[] {
  if (!LACKS_PODS.test(condition.message ?? '')) return [];
  return [
    ...state.memo(nodeOutages).map(({ node, since }) => ({
      name: node.metadata.name,
      since,
    })),
    ...state.memo(reportedNodes),
  ]
    .filter(({ since }) =>
      isWithin(since, NOTICES_WITHIN, changedAt(condition) ?? state.now),
    )
    .map(({ name }) => ref(Node, name));
}

/** The words of a message that could be an object's name. */
function wordsIn(message: string | undefined): string[] {
  return distinct(message?.match(/[a-z0-9]+(?:[.-][a-z0-9]+)*/g) ?? []);
}

function dependencies(
  state: ClusterView,
  operator: ClusterOperator,
  condition: Condition,
): ObjectRef[] {
  const { name } = operator.metadata;
  const { reason, message } = condition;
  if (reason === 'InvalidConfiguration') return [];
  const isBare = state.isRow(operator) && !message;
  const needs =
    Object.hasOwn(NEEDS, name) &&
    (isBare || THROUGH_ROUTES.test(`${reason} ${message}`))
      ? NEEDS[name]
      : undefined;
  const nodes = wordsIn(message).filter(
    word =>
      isNodeDown(state, word) ||
      state.memo(reportedNodes).some(each => each.name === word),
  );
  return refsOf(
    nodes.map(each => ref(Node, each)),
    mentionedIn(state, message),
    name.endsWith('-packageserver') && PACKAGE_SERVER,
    needs?.map(each => ref(ClusterOperator, each)),
    name === 'machine-config' && state.known(MachineConfigPool),
    ownPods(state, operator, message),
    nodesLostBefore(state, condition),
    nodesIfAllDown(state),
    // Without times, a node that is down is as likely a cause as any.
    state.isRow(operator) &&
      (isBare || LACKS_PODS.test(message ?? '') || ON_EVERY_NODE.test(name)) &&
      state.memo(nodeOutages).map(each => each.node),
    isBare &&
      FOUNDATIONS.slice(0, (FOUNDATIONS.indexOf(name) + 1 || Infinity) - 1).map(
        each => ref(ClusterOperator, each),
      ),
  );
}

/** Operators that report the very same error, or fail on the same node, have one fault. */
function sharedError(
  state: ClusterView,
  { message = '' }: Condition,
): Likeness | undefined {
  const nodes = distinct([
    ...[...message.matchAll(ON_NODE)].map(([, name]) => name),
    ...wordsIn(message).filter(word => state.get(Node, word).object),
  ]);
  const node = nodes.length === 1 ? nodes[0] : undefined;
  if (!node && message.length < DISTINCTIVE_LENGTH) return undefined;
  return {
    key: `clusteroperators|${node ?? message}`,
    describe(findings) {
      const names = findings.map(each => each.object.name);
      const operators = `ClusterOperators ${listed(names, 4)}`;
      const title = node
        ? `${operators} fail on node ${node}`
        : `${operators} report the same error`;
      return {
        object: node ? ref(Node, node) : findings[0].object,
        title,
        explanation: `${title}. ${findings[0].explanation}`,
      };
    },
  };
}

/** One finding for each ClusterOperator whose condition `type` has one of `statuses`. */
function findingsOf(
  state: ClusterView,
  [type, ...statuses]: string[],
  fault: string,
  severity: Finding['severity'],
): Finding[] {
  return state.known(ClusterOperator).flatMap(operator => {
    const condition = conditionOf(operator, type);
    if (!condition || !statuses.includes(condition.status ?? '')) return [];
    const output = operator.output?.[type];
    const title = `ClusterOperator ${operator.metadata.name} is ${fault}`;
    const finding = conditionFinding(operator, condition, title);
    return {
      ...finding,
      severity,
      effect: title,
      reach: operatorReach(operator.metadata.name, type === 'Available'),
      evidence: present(
        finding.evidence,
        output && logEvidence(operator, output),
      ),
      alike: sharedError(state, condition),
      // Degraded beside Unavailable is the same fault.
      dependsOn: refsOf(
        type === 'Degraded' && operator,
        dependencies(state, operator, condition),
      ),
    };
  });
}

export const clusterOperatorChecks: Check[] = [
  {
    id: 'clusteroperator-degraded',
    acceptsRows: true,
    subject: 'operators',
    finds: 'Warning. `Degraded=True`.',
    graceSeconds: 1800,
    run: state =>
      findingsOf(state, ['Degraded', 'True'], 'degraded', 'warning'),
  },
  {
    id: 'clusteroperator-unavailable',
    acceptsRows: true,
    subject: 'operators',
    finds: 'Critical. `Available` is False or Unknown.',
    graceSeconds: 600,
    run: state =>
      findingsOf(
        state,
        ['Available', 'False', 'Unknown'],
        'unavailable',
        'critical',
      ),
  },
  {
    id: 'clusteroperator-stuck',
    acceptsRows: true,
    subject: 'operators',
    finds:
      'Warning. `Progressing=True` for 6 h, unless it came with an update still under way, one has just ended, or nodes keep joining.',
    // Rollouts are routine, so one within its time is no finding and costs no look-up.
    graceSeconds: 0,
    *run(state) {
      for (const operator of state.known(ClusterOperator)) {
        const progress = conditionOf(operator, 'Progressing', 'True');
        if (!progress || !isProgressOverdue(state, progress)) continue;
        const title = `ClusterOperator ${operator.metadata.name} does not finish rolling out`;
        yield {
          ...conditionFinding(operator, progress, title),
          role: 'symptom',
          alike: sharedError(state, progress),
          dependsOn: refsOf(
            operator,
            dependencies(state, operator, progress),
            state.memo(nodeOutages).map(each => each.node),
          ),
        };
      }
    },
  },
];

import { BlockerCheck } from '../../core/BlockerCheck';
import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { listed } from '../../core/prose';
import { fullName, refOf } from '../../core/refs';
import {
  AdmissionWebhook,
  admissionWebhooks,
} from '../../model/admissionWebhooks';
import { Endpoints, WEBHOOK_KINDS } from '../../model/kinds/apiServer';
import { ServiceReference } from '../../model/kinds/backend';
import { slicesOf } from '../../model/serviceBackend';
import { whyUnseen } from '../../model/whyUnseen';
import { backendValues } from './backendServices';

/** OpenShift ships several that guard only its own custom resources, and its updates allow for them. */
function isShipped({ service, webhook }: AdmissionWebhook): boolean {
  return (
    Boolean(service?.namespace?.startsWith('openshift-')) &&
    webhook.rules.every(rule =>
      rule.apiGroups.every(each => each.includes('.')),
    )
  );
}

/** How many drains it takes to end all ready endpoints; nothing, if that cannot be told. */
function nodesServing(
  state: ClusterView,
  service: ServiceReference,
): number | undefined {
  const slices = slicesOf(state, service);
  const old = state.get(Endpoints, service.name, service.namespace).object;
  if (!slices.items.length && !old) return slices.complete ? 0 : undefined;
  const ready = slices.items.length
    ? slices.items
        .flatMap(each => each.endpoints)
        .filter(each => each.conditions.ready !== false)
    : (old?.subsets ?? []).flatMap(each => each.addresses);
  // A pod with two addresses is in two slices.
  return new Set(
    ready.map((each, index) => each.nodeName ?? each.targetRef.name ?? index),
  ).size;
}

export const webhookSingleReplica: BlockerCheck = {
  id: 'webhook-single-replica',
  finds: 'A webhook fails closed, and its Service is ready on only one node.',
  *run(state) {
    for (const kind of WEBHOOK_KINDS) yield* whyUnseen(state, kind);
    const closed = state
      .memo(admissionWebhooks)
      .filter(each => each.failsClosed && each.service && !isShipped(each));
    for (const group of groupsOf(
      closed,
      ({ service, configuration: { kind, metadata } }) =>
        `${kind}/${metadata.name}/${service && fullName(service)}`,
    )) {
      const [{ service, configuration, name }] = group;
      if (!service) continue;
      const nodes = nodesServing(state, service);
      if (nodes === undefined)
        yield {
          unseen: "Webhooks' replicas: the endpoints of some were not read.",
        };
      if (nodes !== 1) continue;
      yield {
        object: refOf(configuration),
        message: `Service ${fullName(service)} is ready on only one node, and ${listed(
          group.map(each => each.name),
          2,
        )} ${group.length > 1 ? 'fail' : 'fails'} closed: while that node is drained, the requests that need it are refused.`,
        values: backendValues(service, name),
      };
    }
  },
};

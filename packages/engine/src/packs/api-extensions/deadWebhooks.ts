import { ClusterView } from '../../core/ClusterView';
import { distinct, groupsOf } from '../../core/collections';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { createdAt } from '../../core/objects';
import { fullName, ObjectRef, ref, refOf, refsOf } from '../../core/refs';
import { earliest, isWithin, latest, MINUTE } from '../../core/time';
import {
  AdmissionWebhook,
  admissionWebhooks,
  intercepts,
} from '../../model/admissionWebhooks';
import { Service } from '../../model/kinds/apiServer';
import { ServiceReference } from '../../model/kinds/backend';
import { isActive, wantedReplicas } from '../../model/ownership';
import {
  backendFault,
  BackendFault,
  podsBehind,
  workloadsBehind,
} from '../../model/serviceBackend';
import { backendValues, serviceRef } from './backendServices';
import { CallFailure, callFailures } from './callFailures';
import { webhookReach } from './webhookReach';

/** The webhooks behind one Service that leads nowhere. */
interface DeadWebhooks {
  /** The one that matters most first. */
  webhooks: AdmissionWebhook[];
  service: ServiceReference;
  fault: BackendFault;
  /** What Events and conditions say of calls to them. */
  failures: CallFailure[];
  /** The first of `webhooks` refuses the very pods that would serve it. */
  deadlocked: boolean;
}

const NEWLY_INSTALLED = 30 * MINUTE;

function blocksOwnPods(
  state: ClusterView,
  { webhook, failsClosed }: AdmissionWebhook,
  { name, namespace }: ServiceReference,
): boolean {
  const service = state.get(Service, name, namespace).object;
  if (!failsClosed || !service || podsBehind(state, service).some(isActive))
    return false;
  return workloadsBehind(state, service).some(workload => {
    const { labels } = workload.spec.template.metadata;
    const create = {
      group: '',
      resource: 'pods',
      operation: 'CREATE',
      namespace,
      labels,
    };
    // A file may lack pods that their workload counts.
    return (
      wantedReplicas(workload) > 0 &&
      !workload.status.replicas &&
      intercepts(state, webhook, create)
    );
  });
}

export function deadWebhooks(state: ClusterView): DeadWebhooks[] {
  const served = state.memo(admissionWebhooks).flatMap(each => {
    const { service } = each;
    const fault = service && backendFault(state, service);
    return service && fault ? [{ each, service, fault }] : [];
  });
  return groupsOf(served, ({ service }) => fullName(service)).map(group => {
    const { service, fault } = group[0];
    const failing = state.memo(callFailures);
    // The webhook that requests are seen to fail on is the one that people will search for.
    const webhooks = group
      .map(({ each }) => each)
      .sort(
        (a, b) => Number(failing.has(b.name)) - Number(failing.has(a.name)),
      );
    const blocker = webhooks.find(each => blocksOwnPods(state, each, service));
    return {
      webhooks: distinct([blocker, ...webhooks]),
      service,
      fault,
      failures: webhooks.flatMap(each => failing.get(each.name) ?? []),
      deadlocked: Boolean(blocker),
    };
  });
}

/** The webhook that shares a dead backend, given as `namespace/name`, with something else. */
export function deadWebhooksAt(
  state: ClusterView,
  backend: string,
): ObjectRef[] {
  return state
    .memo(deadWebhooks)
    .filter(dead => fullName(dead.service) === backend)
    .map(dead => ref('Webhook', dead.webhooks[0].name));
}

/** The parts that every finding about dead webhooks shares. */
export function deadWebhookFinding(
  { webhooks, service, fault, failures }: DeadWebhooks,
  now: number,
): Omit<Finding, 'title' | 'explanation'> {
  const [{ configuration, name, webhook }] = webhooks;
  const installed = createdAt(configuration);
  // A Service that is missing leaves no date; a new webhook cannot have lacked it for long.
  const backendLost =
    fault.since !== undefined || isWithin(installed, NEWLY_INSTALLED, now)
      ? latest([fault.since, installed])
      : undefined;

  return {
    object: refOf(configuration),
    identity: fullName(service),
    severity: webhooks.some(each => each.failsClosed) ? 'critical' : 'warning',
    evidence: [
      fault.evidence,
      evidence(
        configuration,
        `Webhook ${name} has failurePolicy ${webhook.failurePolicy ?? 'Fail'}`,
      ),
      ...failures.flatMap(each => each.evidence).slice(0, 2),
    ],
    since: earliest([backendLost, ...failures.map(each => each.since)]),
    onset: 'or-earlier',
    reach: webhooks.flatMap(webhookReach),
    dependsOn: refsOf(serviceRef(service)),
    alsoAbout: webhooks.flatMap(each => [
      refOf(each.configuration),
      ref('Webhook', each.name),
    ]),
    values: backendValues(service, name),
  };
}

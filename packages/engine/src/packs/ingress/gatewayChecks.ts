import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { createdAt } from '../../core/objects';
import {
  describeRef,
  ObjectRef,
  ref,
  refKey,
  refOf,
  refsOf,
} from '../../core/refs';
import { resourceCheck, resourceFinding } from '../../model/resourceCheck';
import { controllerWorkloads } from './components';
import { isShared, partsOf } from './gatewayParts';
import { Gateway, GatewayClass, HTTPRoute } from './kinds';
import { parentsOf } from './usersOf';

/** What a finding becomes when its object refers to one that is not there. */
function lacking(
  user: ObjectRef,
  missing: ObjectRef,
): Pick<Finding, 'title' | 'explanation' | 'alike' | 'error'> {
  return {
    title: `${describeRef(user)} names ${describeRef(missing)}, which does not exist`,
    explanation: `${describeRef(user)} is not served, because ${describeRef(missing)} does not exist.`,
    error: undefined,
    alike: {
      key: `missing|${refKey(missing)}`,
      describe: findings => ({
        object: missing,
        title: `${describeRef(missing)} does not exist, and ${findings.length} ${user.kind}s name it`,
      }),
    },
  };
}

export const gatewayClassUnaccepted = resourceCheck({
  id: 'gateway-class-unaccepted',
  subject: 'ingress',
  runbook: 'gateway-unready',
  finds:
    'The cause of Gateways that are not served: no controller has accepted their class.',
  kinds: [GatewayClass],
  refine: ({ spec }, { state, finding, complaint }) => ({
    // A class that no Gateway uses harms nobody, though one that was refused is worth knowing of.
    ...(complaint.stage === 'failed'
      ? { severity: 'info' }
      : { role: 'contributing' }),
    dependsOn: refsOf(
      finding.dependsOn,
      controllerWorkloads(state, spec.controllerName),
    ),
  }),
});

function secretsOf({ metadata, spec }: Gateway): ObjectRef[] {
  return spec.listeners
    .flatMap(each => each.tls.certificateRefs)
    .map(({ name, namespace = metadata.namespace }) =>
      ref('Secret', name, namespace),
    );
}

export const gatewayUnready = resourceCheck({
  id: 'gateway-unready',
  subject: 'ingress',
  finds:
    "Warning; info for a tenant's own. A Gateway is not accepted or not programmed, or one of its listeners is not valid.",
  kinds: [Gateway],
  graceSeconds: 600,
  refine(gateway, { state, finding, complaint }) {
    const className = gateway.spec.gatewayClassName ?? '';
    const gatewayClass = state.get(GatewayClass, className);
    const shared =
      (complaint.stage !== 'changing' || complaint.since !== undefined) &&
      isShared(state, gateway);
    // Without a valid listener, a Gateway may be given no proxy and no address.
    const lacksCertificate = gateway.status.listeners
      .flatMap(each => each.conditions)
      .some(each => /Certificate/.test(each.reason ?? ''));
    return {
      severity: shared ? 'warning' : 'info',
      effect: `${describeRef(gateway)} does not serve all of its routes`,
      reach: shared ? { usersOf: finding.object } : [],
      dependsOn: refsOf(
        finding.dependsOn,
        !/Certificate/.test(complaint.reason ?? '') && partsOf(state, gateway),
        lacksCertificate && secretsOf(gateway),
        ref(GatewayClass, className),
        complaint.reason === 'Pending' &&
          controllerWorkloads(state, gatewayClass.object?.spec.controllerName),
      ),
      ...(gatewayClass.state === 'missing' &&
        lacking(finding.object, ref(GatewayClass, className))),
    };
  },
});

function routeFinding(
  state: ClusterView,
  route: HTTPRoute,
): Finding | undefined {
  const object = refOf(route);
  const parents = parentsOf(route);
  const finding = resourceFinding(state, HTTPRoute, route);
  const hasStatus = route.status.conditions.length > 0;
  // A route's status outlives its Gateway. A live source is asked only for the parents of one without.
  const missing = parents.filter(
    ({ name, namespace }) =>
      state.asking(!hasStatus, () => state.get(Gateway, name, namespace))
        .state === 'missing',
  );
  if (missing.length && missing.length === parents.length && createdAt(route))
    return {
      object,
      severity: 'info',
      evidence: [evidence(object, `parentRefs: ${describeRef(missing[0])}`)],
      since: finding?.since,
      ...lacking(object, missing[0]),
    };
  if (!finding) return undefined;
  const lacksBackend =
    route.status.conditions.every(
      each => each.type === 'ResolvedRefs' || each.status === 'True',
    ) && hasStatus;
  return lacksBackend
    ? { ...finding, error: undefined }
    : {
        ...finding,
        dependsOn: refsOf(finding.dependsOn, parents),
        error: finding.error && { ...finding.error, suspects: parents },
      };
}

export const routeUnserved: Check = {
  id: 'route-unserved',
  subject: 'ingress',
  runbook: 'gateway-unready',
  finds:
    'Info; warning if three namespaces share the cause. An HTTPRoute is not accepted, or lacks its Gateway or a backend.',
  graceSeconds: 900,
  run: state =>
    state.known(HTTPRoute).flatMap(route => routeFinding(state, route) ?? []),
};

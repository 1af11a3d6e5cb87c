import { Complaint } from '../../core/Complaint';
import { defineKind, ObjectOf } from '../../core/Kind';
import {
  conditions,
  labelSelector,
  metadataWith,
  name,
} from '../../core/metadata';
import { createdAt } from '../../core/objects';
import { fields, flag, listOf, number, text, texts } from '../../core/shape';
import {
  conditionComplaint,
  conventionalComplaints,
} from '../../model/conventions';
import { defineResource } from '../../model/defineResource';
import { loadBalancer } from '../../model/kinds/apiServer';
import { Resource } from '../../model/kinds/resource';

export const CLASS_ANNOTATION = 'kubernetes.io/ingress.class';
export const DEFAULT_ANNOTATION = 'ingressclass.kubernetes.io/is-default-class';

const networking = {
  apiVersion: 'networking.k8s.io/v1',
  addOn: true,
  subject: 'ingress',
} as const;

export const IngressClass = defineKind({
  ...networking,
  kind: 'IngressClass',
  namespaced: false,
  read: 'watch',
  shape: fields({
    metadata: metadataWith(/^ingressclass\.kubernetes\.io\/is-default-class$/),
    spec: fields({ controller: text }),
  }),
});
export type IngressClass = ObjectOf<typeof IngressClass>;

export const Ingress = defineKind(
  {
    ...networking,
    kind: 'Ingress',
    shortName: 'ing',
    read: 'poll',
    shape: fields({
      metadata: metadataWith(/^kubernetes\.io\/ingress\.class$/),
      spec: fields({ ingressClassName: text }),
      status: fields({ loadBalancer }),
    }),
  },
  // No fault by itself: not every controller publishes an address.
  { unwell: ({ status }) => !status.loadBalancer?.ingress.length },
);
export type Ingress = ObjectOf<typeof Ingress>;

const gatewayApi = {
  apiVersion: 'gateway.networking.k8s.io/v1',
  versions: ['v1beta1'],
  subject: 'ingress',
  read: 'poll',
} as const;

/** The CRDs give a new object conditions that are Unknown, and dated 1970, until a controller takes it up. */
function gatewayComplaints(object: Resource): Complaint[] {
  return conventionalComplaints(object).map(each =>
    each.type && each.since === undefined
      ? { ...each, stage: 'unready', since: createdAt(object) }
      : each,
  );
}

export const GatewayClass = defineResource(
  {
    ...gatewayApi,
    kind: 'GatewayClass',
    shortName: 'gc',
    namespaced: false,
    spec: { controllerName: text },
  },
  { complaints: gatewayComplaints },
);

export const Gateway = defineResource(
  {
    ...gatewayApi,
    kind: 'Gateway',
    shortName: 'gtw',
    spec: {
      gatewayClassName: text,
      listeners: listOf(
        fields({
          name,
          allowedRoutes: fields({ namespaces: fields({ from: text }) }),
          tls: fields({
            certificateRefs: listOf(fields({ name, namespace: text })),
          }),
        }),
      ),
    },
    status: { listeners: listOf(fields({ name, conditions })) },
  },
  {
    complaints(gateway) {
      const ofListeners = gateway.status.listeners.flatMap(listener =>
        listener.conditions
          .filter(({ type = '', status }) =>
            type === 'Conflicted'
              ? status === 'True'
              : /^(Accepted|ResolvedRefs)$/.test(type) && status === 'False',
          )
          .map(condition => {
            const complaint = conditionComplaint(condition, 'unready');
            return {
              ...complaint,
              fault: `${complaint.fault} for its listener ${listener.name}`,
            };
          }),
      );
      const own = gatewayComplaints(gateway);
      // A Gateway only repeats that a listener is not valid.
      return own.every(each =>
        /^(ListenersNotValid|Invalid)$/.test(each.reason ?? ''),
      )
        ? [...ofListeners, ...own]
        : [...own, ...ofListeners];
    },
  },
);
export type Gateway = ObjectOf<typeof Gateway>;

export const HTTPRoute = defineResource(
  {
    ...gatewayApi,
    kind: 'HTTPRoute',
    spec: { parentRefs: listOf(fields({ kind: text, namespace: text, name })) },
  },
  {
    complaints: route =>
      // A mesh need not write a status for a route whose parent is a Service.
      !route.status.conditions.length &&
      createdAt(route) &&
      route.spec.parentRefs.some(({ kind = 'Gateway' }) => kind === 'Gateway')
        ? [
            {
              stage: 'unready',
              fault: 'has been taken up by no Gateway',
              since: createdAt(route),
            },
          ]
        : conventionalComplaints(route),
  },
);
export type HTTPRoute = ObjectOf<typeof HTTPRoute>;

export const IPAddressPool = defineResource({
  kind: 'IPAddressPool',
  apiVersion: 'metallb.io/v1beta1',
  read: 'follow',
  spec: { autoAssign: flag },
  status: { availableIPv4: number, assignedIPv4: number },
});
export type IPAddressPool = ObjectOf<typeof IPAddressPool>;

export const ADVERTISEMENTS = ['L2Advertisement', 'BGPAdvertisement'].map(
  kind =>
    defineResource({
      kind,
      apiVersion: 'metallb.io/v1beta1',
      read: 'follow',
      spec: {
        ipAddressPools: texts,
        ipAddressPoolSelectors: listOf(labelSelector),
      },
    }),
);
export type Advertisement = ObjectOf<(typeof ADVERTISEMENTS)[number]>;

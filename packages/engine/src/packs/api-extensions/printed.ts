import { Printed } from '../../core/Printed';
import { ref } from '../../core/refs';
import { timeOf } from '../../core/time';
import {
  APIService,
  Endpoints,
  EndpointSlice,
  Service,
} from '../../model/kinds/apiServer';
import { Namespace } from '../../model/kinds/core';

/** Old versions elected their leaders on Endpoints that never have an address. */
const LEADER_LOCK = /^(kube-scheduler|(kube|cloud)-controller-manager)$|[.]/;
const NO_ENDPOINT = 'has no ready endpoint';

export const printed: Printed[] = [
  {
    kind: APIService,
    columns: ['NAME SERVICE AVAILABLE AGE'],
    cells: { SERVICE: /Local|\S+\/\S+/ },
    knownBy:
      /\b(?:FailedDiscoveryCheck|MissingEndpoints|ServiceNotFound|EndpointsNotFound)$/m,
    fromRow({ SERVICE = '', AVAILABLE = '' }) {
      const [namespace, name] = SERVICE.split('/');
      const [status, reason] = AVAILABLE.split(/ \(|\)/);
      return {
        spec: { service: name && { namespace, name } },
        status: { conditions: [{ type: 'Available', status, reason }] },
      };
    },
  },
  {
    kind: Namespace,
    names: ['ns', 'project', 'projects'],
    columns: ['NAME STATUS AGE'],
    cells: { STATUS: /Active|Terminating/ },
    knownBy:
      /\bNamespace(?:Deletion\w+Failure|\w+Remaining)\b|^No (?:resource quota|LimitRange)/m,
    trouble: ({ STATUS }) =>
      STATUS === 'Active' ? undefined : { fault: `is ${STATUS}` },
    // The namespace controller sets its conditions as it begins to delete.
    fromDescription: text => ({
      metadata: {
        deletionTimestamp: text.conditions
          .flatMap(each => each.lastTransitionTime ?? [])
          .sort()[0],
      },
      status: { phase: text.value('Status'), conditions: text.conditions },
    }),
  },
  {
    kind: Service,
    names: ['svc'],
    columns: ['NAME TYPE CLUSTER-IP EXTERNAL-IP PORT(S) AGE | SELECTOR'],
    cells: { TYPE: /ClusterIP|NodePort|LoadBalancer|ExternalName/ },
    knownBy: /^Session Affinity:/m,
    asRow: text => ({
      EMPTY:
        text.value('Selector') &&
        text.entries.some(
          ({ key, value }) => key === 'Endpoints' && /^(<none>)?$/.test(value),
        )
          ? 'yes'
          : undefined,
    }),
    trouble: (row, date) =>
      (row.EMPTY && { fault: NO_ENDPOINT }) ||
      (row['EXTERNAL-IP'] === '<pending>'
        ? { fault: 'waits for its load balancer', since: timeOf(date(row.AGE)) }
        : undefined),
    showsOnlyTrouble: true,
  },
  {
    kind: Endpoints,
    names: ['ep'],
    columns: ['NAME ENDPOINTS AGE'],
    cells: { ENDPOINTS: /(?:<none>|[\d[]\S*[.:]\S+(?: \+ \d+ more\.\.\.)?)?/ },
    knownBy: /^Subsets:/m,
    asRow: ({ entries }) => ({
      ENDPOINTS: entries.find(
        ({ key, value }) => key === 'Addresses' && value !== '<none>',
      )?.value,
    }),
    trouble: ({ NAME = '', NAMESPACE, ENDPOINTS, AGE }, date) =>
      ENDPOINTS || LEADER_LOCK.test(NAME)
        ? undefined
        : {
            object: ref(Service, NAME, NAMESPACE),
            fault: NO_ENDPOINT,
            since: timeOf(date(AGE)),
          },
    next: ({ name }) => `kubectl describe service ${name}`,
  },
  {
    kind: EndpointSlice,
    columns: ['NAME ADDRESSTYPE PORTS ENDPOINTS AGE'],
    cells: {
      ADDRESSTYPE: /IPv[46]|FQDN/,
      ENDPOINTS: /\S+(?: \+ \d+ more\.\.\.)?/,
    },
    trouble: ({ NAME = '', NAMESPACE, ENDPOINTS, AGE }, date) =>
      ENDPOINTS
        ? undefined
        : {
            object: ref(Service, NAME.replace(/-\w{5}$/, ''), NAMESPACE),
            fault: NO_ENDPOINT,
            since: timeOf(date(AGE)),
          },
    next: ({ name }) => `kubectl describe service ${name}`,
    // It lists the addresses that are not ready too.
    showsOnlyTrouble: true,
  },
];

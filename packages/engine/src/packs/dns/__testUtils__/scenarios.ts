import { app, is, podName, service } from '../../../__testUtils__/objects';
import { Scenario } from '../../../__testUtils__/scenarios';

const DNS = 'kube-system/kube-dns';

export const scenarios: Scenario[] = [
  {
    name: 'DNS with no ready pod is put down to that pod',
    objects: [app(DNS, [is.crashing(50)]), service(DNS, false, { port: 53 })],
    incidents: [`critical pod-crashing Pod kube-system/${podName('kube-dns')}`],
    says: ['so cluster DNS is down'],
  },
  {
    name: 'a DNS Service that selects no pod',
    objects: [service(DNS, false, { port: 53 })],
    incidents: [`critical dns-no-backend Service ${DNS}`],
  },
  {
    name: 'DNS that has had no endpoint for a moment',
    objects: [service(DNS, false, { port: 53, changed: 1 })],
  },
];

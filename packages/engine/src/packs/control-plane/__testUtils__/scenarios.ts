import { NOW } from '../../../__testUtils__/objects';
import { Scenario } from '../../../__testUtils__/scenarios';

const DAY = 86_400_000;
const days = (old, left) => ({
  notBefore: NOW - old * DAY,
  notAfter: NOW + left * DAY,
});
const SERVER = 'warning apiserver-certificate-expiring Component';

export const scenarios: Scenario[] = [
  {
    name: 'nobody renews the serving certificate, the CA or our token',
    objects: [],
    probes: {
      certificates: { serving: days(362, 3), authority: days(3630, 20) },
      credential: { ...days(88, 2), type: 'token' },
    },
    incidents: [
      `${SERVER} cluster-ca`,
      `${SERVER} kube-apiserver`,
      'warning credential-expiring Component cluster-health',
    ],
    says: ['serving certificate expires at 2026-03-04 12:00 UTC'],
  },
  {
    name: 'a new serving certificate has three days left',
    objects: [],
    probes: { certificates: { serving: days(0, 3) } },
    incidents: [`${SERVER} kube-apiserver`],
  },
  {
    name: 'short-lived certificates and tokens are about to be rotated',
    objects: [],
    probes: {
      certificates: { serving: days(0.8, 0.2), authority: days(24, 6) },
      credential: { ...days(0.032, 0.008), type: 'token' },
    },
  },
];

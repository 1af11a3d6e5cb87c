import { PlatformComponent } from '../../core/PlatformComponent';
import { defineController } from '../../model/controllers';
import { Certificate, ClusterIssuer } from './kinds';

const NAME = 'app.kubernetes.io/name';
const PART = 'app.kubernetes.io/component';

const whenDown = () => ({
  reach: { only: 'whatever needs a certificate issued or renewed' },
});

export const controller = defineController([Certificate, ClusterIssuer], {
  name: 'cert-manager',
  subject: 'certManager',
  labels: [{ [NAME]: 'cert-manager' }],
  effect: 'no certificate is issued or renewed',
  whenDown,
});

/** The controller comes last, since some charts give all three its name. */
export const components: PlatformComponent[] = [
  {
    name: "cert-manager's webhook",
    subject: 'certManager',
    labels: [
      { [NAME]: 'webhook', 'app.kubernetes.io/instance': 'cert-manager' },
      { [NAME]: 'cert-manager-webhook' },
      { [NAME]: 'cert-manager', [PART]: 'webhook' },
    ],
    effect: 'no certificate or issuer can be created, changed or renewed',
    whenDown,
  },
  {
    name: "cert-manager's CA injector",
    subject: 'certManager',
    labels: [
      { [NAME]: 'cainjector' },
      { [NAME]: 'cert-manager-cainjector' },
      { [NAME]: 'cert-manager', [PART]: 'cainjector' },
    ],
    effect: 'the CA bundles of webhooks and APIServices are not kept current',
    whenDown: () => ({ reach: [] }),
  },
  controller,
];

import { PlatformComponent } from '../../core/PlatformComponent';
import { defineController } from '../../model/controllers';
import { ExternalSecret } from './kinds';

const NAME = 'app.kubernetes.io/name';

const whenDown = () => ({
  reach: { only: 'whatever needs an ExternalSecret created or refreshed' },
});

export const controller = defineController([ExternalSecret], {
  name: 'External Secrets',
  subject: 'secrets',
  labels: [{ [NAME]: 'external-secrets' }],
  effect: 'no Secret is created or refreshed from a store',
  whenDown,
});

export const components: PlatformComponent[] = [
  controller,
  {
    name: "External Secrets' webhook",
    subject: 'secrets',
    labels: [{ [NAME]: 'external-secrets-webhook' }],
    effect: 'no ExternalSecret or store can be created or changed',
    whenDown,
  },
  {
    name: "External Secrets' certificate controller",
    subject: 'secrets',
    labels: [{ [NAME]: 'external-secrets-cert-controller' }],
    effect: "its webhook's certificate is not issued or renewed",
    whenDown: () => ({ reach: [] }),
  },
];

import { Kind } from '../../core/Kind';
import { PlatformComponent } from '../../core/PlatformComponent';
import { defineController } from '../../model/controllers';
import { Application } from './Application';
import { FluxObject, HelmRelease, Kustomization, SOURCES } from './fluxKinds';

function argo(part: string, name: string, effect: string): PlatformComponent {
  return {
    name: `Argo CD's ${name}`,
    hostsTenants: true,
    subject: 'gitops',
    labels: ['argocd', 'openshift-gitops'].map(prefix => ({
      'app.kubernetes.io/name': `${prefix}-${part}`,
    })),
    effect,
    whenDown: () => ({ reach: { only: 'changes that Argo CD deploys' } }),
  };
}

export const repoServer = defineController(
  [Application],
  argo('repo-server', 'repo server', 'no manifest is rendered or synced'),
);
export const applicationController = defineController(
  [Application],
  argo(
    'application-controller',
    'application controller',
    'no Application is synced, and their status stands still',
  ),
);
export const redis = argo('redis', 'Redis', 'comparisons are slow or fail');

/** Only the pods have these labels; `lookUp` reads the Deployments. */
function flux(name: string, kinds: Kind<FluxObject>[], effect: string) {
  return defineController(kinds, {
    name: `Flux's ${name}`,
    hostsTenants: true,
    subject: 'gitops',
    labels: [{ app: name }],
    effect,
    whenDown: () => ({ reach: { only: 'changes that Flux deploys' } }),
  });
}

export const sourceController = flux(
  'source-controller',
  SOURCES,
  'no source is fetched or served',
);
export const kustomizeController = flux(
  'kustomize-controller',
  [Kustomization],
  'no Kustomization is applied',
);
export const helmController = flux(
  'helm-controller',
  [HelmRelease],
  'no HelmRelease is installed or upgraded',
);

export const components = [
  repoServer,
  applicationController,
  redis,
  argo('server', 'API server', 'its UI, CLI and Git webhooks do not answer'),
  argo(
    'applicationset-controller',
    'ApplicationSet controller',
    'no Application is generated',
  ),
  sourceController,
  kustomizeController,
  helmController,
];

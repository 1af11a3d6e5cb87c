import { component } from '../../../__testUtils__/component';
import {
  ago,
  app,
  condition,
  is,
  object,
  podName,
} from '../../../__testUtils__/objects';

const TEAMS = ['shop', 'billing', 'search'];
const LOCAL = 'https://kubernetes.default.svc';

const application = (
  name,
  error?,
  { server = LOCAL, repo = 'fleet', ...status } = {},
) =>
  object('argoproj.io/v1alpha1', 'Application', `argocd/${name}`, {
    spec: {
      source: {
        repoURL: `https://bot:hunter2secret@git.example.com/${repo}.git`,
      },
      destination: { server, namespace: name },
    },
    status: {
      conditions: error
        ? [
            {
              type: 'ComparisonError',
              message: error,
              lastTransitionTime: ago(40),
            },
          ]
        : [],
      sync: { status: error ? 'Unknown' : 'Synced' },
      health: { status: 'Healthy' },
      reconciledAt: ago(2),
      ...status,
    },
  });
const TARGET = 'Failed to load target state: rpc error: code =';

const flux =
  (group, kind) =>
  (id, state, spec = {}) =>
    object(`${group}.toolkit.fluxcd.io/v1`, kind, id, {
      spec,
      status: { conditions: [state] },
    });
const repository = flux('source', 'GitRepository');
const sourceRef = {
  kind: 'GitRepository',
  namespace: 'flux-system',
  name: 'fleet',
};
const kustomization = (id, state, spec = {}) =>
  flux('kustomize', 'Kustomization')(id, state, { sourceRef, ...spec });
const ready = condition('Ready', 'True', 5, 'Succeeded');
const failed = (reason, message) =>
  condition('Ready', 'False', 40, reason, message);
const refused = failed(
  'GitOperationFailed',
  'unable to clone: authentication required',
);
const broken = failed('BuildFailed', 'kustomization.yaml: no such file');

export const scenarios = [
  {
    name: 'a manual sync that waits, a suspended source and a new commit are quiet',
    objects: [
      application('shop', undefined, { sync: { status: 'OutOfSync' } }),
      application('billing', undefined, { reconciledAt: ago(300) }),
      repository('flux-system/fleet', refused, { suspend: true }),
      kustomization(
        'flux-system/infra',
        condition('Ready', 'Unknown', 1, 'Progressing'),
      ),
      kustomization(
        'flux-system/apps',
        condition('Ready', 'False', 1, 'DependencyNotReady'),
        { dependsOn: [{ name: 'infra' }] },
      ),
    ],
  },
  {
    name: "one team's Application or Kustomization is information, wherever it lies",
    objects: [
      application('shop', `${TARGET} Unknown desc = authentication required`),
      application('billing', undefined, { health: { status: 'Degraded' } }),
      repository('flux-system/fleet', ready),
      kustomization('flux-system/search', broken),
    ],
    incidents: [
      'info argocd-application-failing Application argocd/billing',
      'info argocd-application-failing Application argocd/shop',
      'info flux-not-applied Kustomization flux-system/search',
    ],
  },
  {
    name: 'a repo server that crashes explains every Application',
    objects: [
      component('argocd/argocd-repo-server', [is.crashing(45)]),
      TEAMS.map(each =>
        application(
          each,
          `${TARGET} Unavailable desc = dial tcp 10.0.0.9:8081: connection refused`,
        ),
      ),
    ],
    incidents: [
      `warning pod-crashing Pod argocd/${podName('argocd-repo-server')}`,
    ],
  },
  {
    name: 'a Git host that refuses several repositories is one fault',
    objects: TEAMS.map(repo =>
      application(repo, `${TARGET} Unknown desc = authentication required`, {
        repo,
      }),
    ),
    incidents: ['warning argocd-dependency-failing Component git.example.com'],
  },
  {
    name: 'one repository is named without its password',
    objects: TEAMS.map(each =>
      application(each, `${TARGET} Unknown desc = authentication required`),
    ),
    incidents: [
      'warning argocd-dependency-failing Component git.example.com/fleet',
    ],
  },
  {
    name: 'a destination cluster that refuses is one fault',
    objects: TEAMS.map(each =>
      application(
        each,
        'Failed to load live state: failed to get cluster info: Unauthorized',
        { server: 'https://edge.example.com' },
      ),
    ),
    incidents: [
      'warning argocd-dependency-failing Component https://edge.example.com',
    ],
  },
  {
    name: 'a controller that hangs leaves every Application Synced',
    objects: [
      component('argocd/argocd-application-controller', [is.ready()]),
      TEAMS.map(each =>
        application(each, undefined, { reconciledAt: ago(300) }),
      ),
    ],
    incidents: [
      'warning argocd-not-reconciling Deployment argocd/argocd-application-controller',
    ],
  },
  {
    name: 'a shared source fails while its old artifact keeps its users Ready',
    objects: [
      repository('flux-system/fleet', refused),
      TEAMS.map(each => kustomization(`${each}/apps`, ready)),
    ],
    incidents: ['warning flux-source-failing GitRepository flux-system/fleet'],
    says: [
      'authentication required',
      'No change reaches Kustomization billing/apps',
    ],
  },
  {
    name: 'a Kustomization explains those that wait for it',
    objects: [
      repository('flux-system/fleet', ready),
      kustomization('flux-system/infra', broken),
      kustomization(
        'shop/apps',
        failed(
          'DependencyNotReady',
          "dependency 'flux-system/infra' is not ready",
        ),
        {
          dependsOn: [{ namespace: 'flux-system', name: 'infra' }],
        },
      ),
    ],
    incidents: ['warning flux-not-applied Kustomization flux-system/infra'],
  },
  {
    name: 'artifacts that cannot be downloaded lie with the source-controller, although it is ready',
    objects: [
      app('flux-system/source-controller', [is.ready()]),
      TEAMS.map(each =>
        kustomization(
          `flux-system/${each}`,
          failed(
            'ArtifactFailed',
            'failed to download archive: dial tcp 10.0.0.7:80: i/o timeout',
          ),
        ),
      ),
    ],
    incidents: [
      'warning flux-not-applied Deployment flux-system/source-controller',
    ],
  },
  {
    name: "a team's other resources beside the controllers are information",
    objects: [
      app('flux-system/source-controller', [is.ready()]),
      flux('image', 'ImagePolicy')(
        'flux-system/shop',
        failed('Failure', 'no tag matches'),
      ),
    ],
    incidents: ['info resource-unwell ImagePolicy flux-system/shop'],
  },
  {
    name: 'a controller that is scaled to zero leaves everything Ready',
    objects: [
      app('flux-system/kustomize-controller', []),
      kustomization('shop/apps', ready),
    ],
    incidents: [
      'warning workload-down Deployment flux-system/kustomize-controller',
    ],
  },
  {
    name: 'a controller that has lost its rights syncs for nobody',
    objects: [
      component('argocd/argocd-application-controller', [is.ready()]),
      TEAMS.map(each =>
        application(each, undefined, {
          conditions: [
            {
              type: 'SyncError',
              lastTransitionTime: ago(40),
              message: `services "${each}" is forbidden: User "deployer" cannot patch resource "services"`,
            },
          ],
        }),
      ),
    ],
    incidents: [
      'warning argocd-dependency-failing Deployment argocd/argocd-application-controller',
    ],
  },
  {
    name: 'a health check leads to the release that it waits for',
    objects: [
      flux('helm', 'HelmRelease')(
        'policy/engine',
        failed('UpgradeFailed', 'post-upgrade hooks failed'),
      ),
      kustomization(
        'flux-system/flux-system',
        failed(
          'HealthCheckFailed',
          "health check failed after 5m: timeout waiting for: [HelmRelease/policy/engine status: 'Failed']",
        ),
      ),
    ].map(each =>
      each.kind === 'HelmRelease'
        ? { ...each, apiVersion: 'helm.toolkit.fluxcd.io/v2' }
        : each,
    ),
    incidents: ['warning flux-not-applied HelmRelease policy/engine'],
  },
  {
    name: 'a source lacks the Secret that an ExternalSecret should have made',
    objects: [
      repository(
        'flux-system/flux-system',
        failed('AuthenticationFailed', 'secrets "git" not found'),
      ),
      object('external-secrets.io/v1', 'ExternalSecret', 'flux-system/git', {
        status: { conditions: [failed('SecretSyncedError', 'no such key')] },
      }),
    ],
    incidents: [
      'warning external-secret-failing ExternalSecret flux-system/git',
    ],
  },
];

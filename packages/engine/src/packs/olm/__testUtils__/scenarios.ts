import {
  ago,
  app,
  catalog,
  condition,
  csv,
  is,
  object,
  OLD,
  olm as olmObject,
  pod,
  podName,
  service,
  subscription,
  warning,
  webhook,
} from '../../../__testUtils__/objects';

const ROLE =
  'role.rbac.authorization.k8s.io "extension-apiserver-authentication-reader" not found';
const loop = (ages, reason, message) =>
  ages.flatMap(age => [
    ['Failed', age, reason, message],
    ['Installing', age - 0.02, 'InstallWaiting'],
  ]);
const installed = csv('operators/cache.v1.0.0', [['Succeeded', OLD]]);
const pending = requirement =>
  csv('operators/cache.v1.0.0', [['Pending', 50, 'RequirementsNotMet']], {
    spec: {
      customresourcedefinitions: {
        required: [{ name: 'stores.example.com', version: 'v2' }],
      },
    },
    status: { requirementStatus: [requirement] },
  });
const unresolved = (id, reason, message, ...more) =>
  subscription(id, {
    conditions: [
      { type: 'ResolutionFailed', status: 'True', reason, message },
      ...more,
    ],
  });
const plan = (name, phase) =>
  olmObject('InstallPlan', `operators/${name}`, {
    spec: { clusterServiceVersionNames: ['cache.v1.0.0'] },
    status: {
      phase,
      conditions: [
        condition(
          'Installed',
          'False',
          50,
          'InstallComponentFailed',
          'risk of data loss',
        ),
      ],
    },
  });
const v1 = (kind, name, conditions, spec = {}) =>
  object('olm.operatorframework.io/v1', kind, name, {
    spec,
    status: { conditions },
  });

const upgraded = subscription('operators/cache', {
  installedCSV: 'cache.v2.0.0',
  currentCSV: 'cache.v2.0.0',
  conditions: [
    {
      type: 'ResolutionFailed',
      status: 'True',
      reason: 'ConstraintsNotSatisfiable',
      message:
        'clusterserviceversion cache.v1.0.0 exists and is not referenced by a subscription, subscription cache requires @existing/operators//cache.v2.0.0',
    },
  ],
});
const successor = history =>
  csv('operators/cache.v2.0.0', history, {
    age: history[0][1],
    spec: { replaces: 'cache.v1.0.0' },
  });
const replaced = age =>
  csv('operators/cache.v1.0.0', [
    ['Succeeded', OLD],
    ['Replacing', age],
  ]);
const fallen = age =>
  csv('operators/cache.v1.0.0', [
    ['Succeeded', OLD],
    ['Failed', age, 'ComponentUnhealthy'],
    ['Installing', age, 'InstallWaiting'],
  ]);
const REFUSED =
  'error using catalogsource olm/main-catalog: rpc error: code = Unavailable';
const unpacking = (message?) =>
  subscription('operators/cache', {
    installedCSV: 'cache.v1.0.0',
    lastUpdated: ago(1),
    conditions: [{ type: 'BundleUnpacking', status: 'True', message }],
  });
const PROBE = 'Object Deployment.apps/v1 operators/cache: not available';
const rollingOut = (conditions, revision) =>
  object('olm.operatorframework.io/v1', 'ClusterExtension', 'cache', {
    status: {
      conditions: [
        condition('Installed', 'True', OLD),
        condition('Progressing', 'True', OLD, 'RollingOut'),
        ...conditions,
      ],
      activeRevisions: [{ conditions: revision }],
    },
  });

const HOURS = 60;
const rotated = (hoursAgo, phase = 'Succeeded', webhookdefinitions = [{}]) =>
  csv('operators/cache.v1.0.0', [[phase, phase === 'Succeeded' ? OLD : 1]], {
    spec: { webhookdefinitions },
    status: { certsRotateAt: ago(hoursAgo * HOURS) },
  });
const olmBundle = hoursLeft => ({
  authorities: [
    {
      subject: 'O=Red Hat\\, Inc., CN=olm-selfsigned-1f',
      notBefore: ago((730 * 24 - hoursLeft) * HOURS),
      notAfter: ago(-hoursLeft * HOURS),
    },
  ],
});
function trusting(hoursLeft, owner = 'cache.v1.0.0') {
  const configuration = webhook('cache', 'operators/cache', {
    clientConfig: olmBundle(hoursLeft),
  });
  configuration.metadata.labels = {
    'olm.owner': owner,
    'olm.owner.namespace': 'operators',
  };
  return [configuration, service('operators/cache', true)];
}
const converting = (hoursAgo, hoursLeft) => [
  rotated(hoursAgo, 'Succeeded', [{ conversionCRDs: ['caches.example.com'] }]),
  object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'caches.example.com',
    {
      spec: {
        group: 'example.com',
        names: { kind: 'Cache' },
        versions: [{ name: 'v1' }, { name: 'v2' }],
        conversion: {
          strategy: 'Webhook',
          webhook: { clientConfig: olmBundle(hoursLeft) },
        },
      },
    },
  ),
];
const ROTATION_MISSED =
  'warning operator-certificate-rotation ClusterServiceVersion operators/cache.v1.0.0';
const untouched = (name, age) =>
  object('olm.operatorframework.io/v1', 'ClusterExtension', name, { age });

export const scenarios = [
  {
    name: 'a fast loop is put down to the missing Role',
    objects: [
      csv(
        'operators/cache.v1.0.0',
        loop(
          [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.15, 0.1],
          'APIServiceResourceIssue',
          ROLE,
        ),
      ),
    ],
    incidents: [
      'critical csv-requirement-missing Role kube-system/extension-apiserver-authentication-reader',
    ],
    says: ['loops because', 'RBAC is probably off'],
  },
  {
    name: 'a loop quotes its failure, not its present phase',
    objects: [
      csv(
        'operators/cache.v1.0.0',
        loop([9, 6, 3], 'InstallComponentFailed', 'field is immutable'),
      ),
    ],
    incidents: [
      'critical csv-looping ClusterServiceVersion operators/cache.v1.0.0',
    ],
    says: ['field is immutable'],
    live: true,
  },
  {
    name: 'a loop that has ended is quiet',
    objects: [
      csv('operators/cache.v1.0.0', [
        ...loop([20, 15, 10], 'InstallCheckFailed', 'install timeout'),
        ['Succeeded', 3],
      ]),
    ],
    says: ['reached Succeeded'],
  },
  {
    name: 'an operator that three drains moved is not looping',
    objects: [
      csv(
        'operators/cache.v1.0.0',
        [25, 14, 2].flatMap(age => [
          ['Failed', age, 'ComponentUnhealthy'],
          ['Succeeded', age - 0.5],
        ]),
      ),
    ],
  },
  {
    name: "a failed CSV is put down to its pod's image",
    objects: [
      csv('operators/cache.v1.0.0', [
        ['Failed', 30, 'InstallCheckFailed', 'deadline'],
      ]),
      app('operators/cache', [
        is.waiting(40, 'ImagePullBackOff', 'Back-off pulling image'),
      ]),
    ],
    incidents: [`critical pod-image-pull Pod operators/${podName('cache')}`],
    says: ['example.com/main', 'cache.v1.0.0'],
    live: true,
  },
  {
    name: 'a copy of a failed CSV is not counted',
    objects: [
      csv('operators/cache.v1.0.0', [
        ['Failed', 30, 'InstallComponentFailedNoRetry', 'forbidden'],
      ]),
      csv('tenant/cache.v1.0.0', [['Failed', 30, 'Copied']], {
        metadata: { labels: { 'olm.copiedFrom': 'operators' } },
      }),
    ],
    incidents: [
      'critical csv-failed ClusterServiceVersion operators/cache.v1.0.0',
    ],
    says: ['does not try again'],
    live: true,
  },
  {
    name: 'an upgrade in progress is activity',
    objects: [
      csv('operators/cache.v1.0.0', [
        ['Succeeded', OLD],
        ['Replacing', 1],
      ]),
      csv('operators/cache.v2.0.0', [['Installing', 1, 'InstallWaiting']], {
        spec: { replaces: 'cache.v1.0.0' },
      }),
      app('operators/cache', [is.unready(1)]),
    ],
    says: ['replacing cache.v1.0.0'],
  },
  {
    name: 'a missing CRD is the cause',
    objects: [
      pending({
        kind: 'CustomResourceDefinition',
        name: 'stores.example.com',
        status: 'NotPresent',
      }),
    ],
    incidents: [
      'warning csv-requirement-missing CustomResourceDefinition stores.example.com',
    ],
    says: ['at v2'],
    live: true,
  },
  {
    name: 'unmet permissions are named',
    objects: [
      pending({
        kind: 'ServiceAccount',
        name: 'cache',
        status: 'PresentNotSatisfied',
        message: 'Policy rule not satisfied',
      }),
    ],
    incidents: [
      'warning csv-stuck ClusterServiceVersion operators/cache.v1.0.0',
    ],
    says: ['Policy rule not satisfied'],
  },
  {
    name: 'a failed plan explains its pending CSV',
    objects: [
      pending({
        kind: 'CustomResourceDefinition',
        name: 'stores.example.com',
        status: 'NotPresent',
      }),
      plan('install-new', 'Failed'),
      subscription('operators/cache', {
        installPlanRef: { name: 'install-new' },
      }),
    ],
    incidents: ['warning installplan-failed InstallPlan operators/install-new'],
    says: ['risk of data loss'],
    live: true,
  },
  {
    name: 'an old failed plan and a manual hold are quiet',
    objects: [
      installed,
      plan('install-old', 'Failed'),
      plan('install-new', 'RequiresApproval'),
      subscription('operators/cache', {
        installedCSV: 'cache.v1.0.0',
        installPlanRef: { name: 'install-new' },
      }),
    ],
  },
  {
    name: 'a second OperatorGroup is one fault',
    objects: [
      olmObject('OperatorGroup', 'operators/second', { age: 30 }),
      ['cache', 'queue'].map(name =>
        csv(`operators/${name}.v1.0.0`, [
          ['Failed', 30, 'TooManyOperatorGroups'],
        ]),
      ),
    ],
    incidents: [
      'critical operatorgroup-invalid OperatorGroup operators/second',
    ],
  },
  {
    name: 'a Subscription without an OperatorGroup waits in silence',
    objects: [subscription('tenant/cache', {})],
    incidents: ['warning operatorgroup-invalid Namespace tenant'],
    live: true,
  },
  {
    name: 'a dead global catalog explains Subscriptions to another',
    objects: [
      catalog('olm/spare-catalog', 'TRANSIENT_FAILURE'),
      unresolved(
        'operators/cache',
        'ErrorPreventedResolution',
        'error using catalogsource olm/spare-catalog: unavailable',
      ),
    ],
    incidents: [
      'warning catalogsource-unreachable CatalogSource olm/spare-catalog',
    ],
    live: true,
  },
  {
    name: 'a catalog that is starting, and an idle one, are quiet',
    objects: [
      catalog('olm/spare-catalog', 'CONNECTING', 1),
      catalog('olm/idle-catalog', 'IDLE'),
      pod('olm/spare-catalog-bcdfg', is.unready(1), {
        metadata: { labels: { 'olm.catalogSource': 'spare-catalog' } },
      }),
    ],
    says: ['is connecting'],
  },
  {
    name: 'a resolution error blames the Subscription that it names',
    objects: ['cache', 'queue'].map(name =>
      unresolved(
        `operators/${name}`,
        'ConstraintsNotSatisfiable',
        'no operators found in channel beta referenced by subscription queue, subscription queue exists',
      ),
    ),
    incidents: ['warning subscription-failed Subscription operators/queue'],
    says: ['channel beta'],
  },
  {
    name: 'a left-over CSV blocks resolution',
    objects: [
      installed,
      unresolved(
        'operators/cache',
        'ConstraintsNotSatisfiable',
        'clusterserviceversion cache.v1.0.0 exists and is not referenced by a subscription',
      ),
    ],
    incidents: [
      'warning subscription-failed ClusterServiceVersion operators/cache.v1.0.0',
    ],
  },
  {
    name: 'a Subscription has lost its plan',
    objects: [
      subscription('operators/cache', {
        state: 'UpgradePending',
        conditions: [
          condition(
            'InstallPlanMissing',
            'True',
            50,
            'ReferencedInstallPlanNotFound',
          ),
        ],
      }),
    ],
    incidents: ['warning subscription-stuck Subscription operators/cache'],
    says: ['InstallPlanMissing'],
  },
  {
    name: 'a bundle cannot be unpacked',
    objects: [
      subscription('operators/cache', {
        conditions: [
          {
            type: 'BundleUnpackFailed',
            status: 'True',
            message: 'Reason: DeadlineExceeded',
          },
        ],
      }),
    ],
    incidents: ['warning bundle-unpack-failed Subscription operators/cache'],
    says: ['DeadlineExceeded'],
  },
  {
    name: 'OLM v1: a catalog that never unpacked explains an extension',
    objects: [
      v1('ClusterCatalog', 'extras', [
        condition('Progressing', 'True', 50, 'Retrying', 'manifest unknown'),
      ]),
      v1('ClusterExtension', 'cache', [
        condition(
          'Progressing',
          'True',
          50,
          'Retrying',
          'catalog "extras" is not being served',
        ),
      ]),
    ],
    incidents: ['warning clustercatalog-failing ClusterCatalog extras'],
    says: ['manifest unknown', 'cache cannot be installed'],
    live: true,
  },
  {
    name: 'OLM v1: Progressing is steady, and a catalog may be switched off',
    objects: [
      v1('ClusterCatalog', 'extras', [
        condition('Serving', 'False', 50, 'UserSpecifiedUnavailable'),
      ]),
      v1('ClusterExtension', 'cache', [
        condition('Progressing', 'True', OLD, 'Succeeded'),
      ]),
    ],
  },
  {
    name: 'a crashing catalog-operator explains a Subscription that nobody has looked at',
    objects: [
      app('olm/catalog-operator', [is.crashing(60)]),
      olmObject('Subscription', 'operators/cache'),
    ],
    incidents: [`warning pod-crashing Pod olm/${podName('catalog-operator')}`],
    says: ['making no progress'],
  },
  {
    name: 'an upgrade never begins',
    objects: [
      installed,
      subscription('operators/cache', {
        state: 'UpgradePending',
        installedCSV: 'cache.v1.0.0',
        currentCSV: 'cache.v2.0.0',
      }),
    ],
    incidents: ['warning subscription-stuck Subscription operators/cache'],
    says: ['cache.v2.0.0 has not begun'],
  },
  {
    name: 'a deleted service account explains both the CSV and its refused pods',
    objects: [
      pending({ kind: 'ServiceAccount', name: 'runner', status: 'NotPresent' }),
      app('operators/cache', [], {
        replicas: 1,
        refused:
          'error looking up service account operators/runner: serviceaccount "runner" not found',
      }),
    ],
    incidents: [
      'warning csv-requirement-missing ServiceAccount operators/runner',
    ],
    says: ['cannot create pods'],
  },
  {
    name: 'cluster DNS with no ready pod explains an unreachable catalog',
    objects: [
      catalog('olm/main-catalog', 'TRANSIENT_FAILURE'),
      app('kube-system/kube-dns', [is.crashing(50)]),
      service('kube-system/kube-dns', false),
    ],
    incidents: [`critical pod-crashing Pod kube-system/${podName('kube-dns')}`],
    says: ['main-catalog'],
  },
  {
    name: 'one crashing DNS replica does not',
    objects: [
      catalog('olm/main-catalog', 'TRANSIENT_FAILURE'),
      app('kube-system/kube-dns', [is.crashing(50), is.ready()]),
      service('kube-system/kube-dns', true),
    ],
    incidents: [
      'warning catalogsource-unreachable CatalogSource olm/main-catalog',
      `warning pod-crashing Pod kube-system/${podName('kube-dns')}`,
    ],
  },
  {
    name: 'a missing Role is not put down to RBAC when that is on',
    objects: [
      csv(
        'operators/cache.v1.0.0',
        loop([9, 6, 3], 'APIServiceResourceIssue', ROLE),
      ),
    ],
    probes: {
      readyz: { passing: ['poststarthook/rbac/bootstrap-roles'], failing: [] },
    },
    incidents: [
      'critical csv-requirement-missing Role kube-system/extension-apiserver-authentication-reader',
    ],
    says: ['RBAC is on, so the Role was deleted'],
  },
  {
    name: 'two versions that coexist in an upgrade are no resolution failure',
    objects: [
      upgraded,
      replaced(14),
      successor([['Installing', 14, 'InstallWaiting']]),
    ],
    says: ['replacing cache.v1.0.0'],
  },
  {
    name: 'nor is the condition that outlives the upgrade',
    objects: [upgraded, successor([['Succeeded', 2]])],
  },
  {
    name: 'an upgrade that the old version holds is not put down to a left-over',
    objects: [
      upgraded,
      replaced(40),
      successor([['Pending', 40, 'OperatorConditionNotUpgradeable']]),
    ],
    incidents: [
      'warning csv-stuck ClusterServiceVersion operators/cache.v2.0.0',
    ],
    says: ['Upgradeable=False', 'waits for the upgrade'],
    live: true,
  },
  {
    name: 'Subscriptions alone show an upgrade that does not end',
    unread: ['ClusterServiceVersion'],
    objects: [upgraded],
    incidents: ['warning subscription-failed Subscription operators/cache'],
    says: ['waits for the upgrade to cache.v2.0.0'],
  },
  {
    name: 'a CSV whose successor was deleted is left over',
    objects: [upgraded, replaced(40)],
    incidents: [
      'warning subscription-failed ClusterServiceVersion operators/cache.v1.0.0',
    ],
  },
  {
    name: 'write conflicts at the start of an install are no loop',
    objects: [
      successor(loop([4, 3.95, 3.9], 'InstallComponentFailed', 'conflict')),
    ],
    says: ['is Installing'],
  },
  {
    name: 'an install that succeeds at last is well at once',
    objects: [
      successor([
        ...loop([15, 10, 5], 'InstallCheckFailed'),
        ['Succeeded', 0.2],
      ]),
    ],
    says: ['reached Succeeded'],
  },
  {
    name: 'a loop that never passes through Failed is stuck, however fresh its history',
    objects: [
      csv(
        'operators/cache.v1.0.0',
        Array.from({ length: 20 }, (_, index) => [
          index % 2 ? 'Installing' : 'InstallReady',
          1 - index / 20,
          'InstallWaiting',
        ]),
      ),
    ],
    incidents: [
      'warning csv-stuck ClusterServiceVersion operators/cache.v1.0.0',
    ],
  },
  {
    name: 'an operator that was well does not get the time of an install',
    objects: [fallen(7), app('operators/cache', [is.crashing(7)])],
    incidents: [`critical pod-crashing Pod operators/${podName('cache')}`],
    says: ['has stopped working'],
  },
  {
    name: 'but its pod may restart',
    objects: [fallen(3), app('operators/cache', [is.unready(3)])],
  },
  {
    name: 'a deleted CSV is not installed again',
    objects: [
      csv('operators/queue.v1.0.0', [['Succeeded', OLD]]),
      subscription(
        'operators/cache',
        {
          state: 'UpgradePending',
          installedCSV: 'cache.v1.0.0',
          currentCSV: 'cache.v1.0.0',
          lastUpdated: ago(8),
        },
        { installPlanApproval: 'Manual' },
      ),
    ],
    incidents: ['warning subscription-stuck Subscription operators/cache'],
    says: ['has been deleted'],
  },
  {
    name: 'a recent lastConnect does not excuse a catalog that is down',
    objects: [catalog('olm/main-catalog', 'TRANSIENT_FAILURE', 1)],
    incidents: [
      'warning catalogsource-unreachable CatalogSource olm/main-catalog',
    ],
  },
  {
    name: 'a pod that has just replaced the last one does',
    objects: [
      catalog('olm/main-catalog', 'TRANSIENT_FAILURE', 1),
      pod('olm/main-catalog-bcdfg', is.ready(1), {
        metadata: { labels: { 'olm.catalogSource': 'main-catalog' } },
      }),
    ],
  },
  {
    name: 'a catalog whose pod cannot be created keeps its last READY',
    objects: [
      olmObject('CatalogSource', 'olm/main-catalog', {
        status: {
          ...catalog('olm/main-catalog', 'READY').status,
          reason: 'RegistryServerError',
          message: 'violates PodSecurity',
        },
      }),
    ],
    incidents: [
      'warning catalogsource-unreachable CatalogSource olm/main-catalog',
    ],
    says: ['violates PodSecurity'],
  },
  {
    name: 'the error of a catalog that answers again is out of date',
    objects: [
      installed,
      catalog('olm/main-catalog', 'READY', 3),
      subscription('operators/cache', {
        ...unresolved('operators/cache', 'ErrorPreventedResolution', REFUSED)
          .status,
        installedCSV: 'cache.v1.0.0',
      }),
    ],
  },
  {
    name: 'namespaces that fail on one catalog are one fault, though it was not read',
    unread: ['CatalogSource', 'OperatorGroup'],
    objects: ['operators', 'tenant'].map(name =>
      unresolved(`${name}/cache`, 'ErrorPreventedResolution', REFUSED),
    ),
    incidents: ['warning subscription-failed CatalogSource olm/main-catalog'],
  },
  {
    name: 'so are CSVs that complain of OperatorGroups that were not read',
    unread: ['OperatorGroup'],
    objects: ['cache', 'queue'].map(name =>
      csv(`operators/${name}.v1.0.0`, [
        ['Failed', 30, 'TooManyOperatorGroups'],
      ]),
    ),
    incidents: ['critical csv-failed Namespace operators'],
  },
  {
    name: 'a failed unpack stays a fault while the next Job tries',
    objects: [
      installed,
      unpacking(),
      warning(
        'Subscription',
        'operators/cache',
        'BundleUnpackFailed',
        'DeadlineExceeded',
        {
          count: 4,
          from: 30,
          to: 12,
          apiVersion: 'operators.coreos.com/v1alpha1',
        },
      ),
    ],
    incidents: ['warning bundle-unpack-failed Subscription operators/cache'],
    says: ['DeadlineExceeded'],
  },
  {
    name: 'the first Job may yet pull its image',
    objects: [installed, unpacking('Bundle image pull failed.')],
  },
  {
    name: 'OLM v1: a rollout that takes a day names what it waits for',
    objects: [
      rollingOut(
        [],
        [condition('Available', 'False', 1500, 'ProbeFailure', PROBE)],
      ),
    ],
    incidents: ['warning clusterextension-failing ClusterExtension cache'],
    says: ['Deployment.apps/v1 operators/cache'],
  },
  {
    name: 'OLM v1: a fresh upgrade of an old extension is activity',
    objects: [
      rollingOut(
        [],
        [condition('Available', 'False', 12, 'ProbeFailure', PROBE)],
      ),
    ],
    says: ['is rolling out'],
  },
  {
    name: 'OLM v1: an installed extension is put down to the pod that it lost',
    objects: [
      rollingOut(
        [condition('Available', 'False', 12, 'ProbeFailure', PROBE)],
        [],
      ),
      app('operators/cache', [is.crashing(12)]),
    ],
    incidents: [`warning pod-crashing Pod operators/${podName('cache')}`],
    says: ['cache is unavailable'],
  },
  {
    name: 'a catalog that has been connecting for minutes is down',
    objects: [catalog('olm/main-catalog', 'CONNECTING', 3)],
    incidents: [
      'warning catalogsource-unreachable CatalogSource olm/main-catalog',
    ],
  },
  {
    name: 'one that reconnects is not',
    objects: [catalog('olm/main-catalog', 'CONNECTING', 0.1)],
    says: ['is connecting'],
  },
  {
    name: 'a removed catalog is one fault for all its Subscriptions',
    objects: [
      olmObject('OperatorGroup', 'tenant/all'),
      ['operators', 'tenant'].map(name =>
        subscription(
          `${name}/cache`,
          {
            conditions: [
              {
                type: 'ResolutionFailed',
                status: 'True',
                message: 'no operators found from catalog gone',
              },
            ],
          },
          { source: 'gone' },
        ),
      ),
    ],
    incidents: ['warning subscription-failed CatalogSource olm/gone'],
    says: ['operators and tenant'],
  },
  {
    name: 'OLM v1: an extension that fails after its rollout is unavailable',
    objects: [
      object('olm.operatorframework.io/v1', 'ClusterExtension', 'cache', {
        status: {
          conditions: [
            condition('Installed', 'True', OLD),
            condition('Progressing', 'True', OLD, 'Succeeded'),
            condition('Available', 'False', 12, 'ProbeFailure', PROBE),
          ],
        },
      }),
    ],
    incidents: ['warning clusterextension-failing ClusterExtension cache'],
    says: ['cache is unavailable'],
  },
  {
    name: 'a rotation is overdue',
    objects: [rotated(13)],
    incidents: [ROTATION_MISSED],
    says: ['expires at 2026-03-01 23:00 UTC'],
  },
  {
    name: "a rotation was missed, whatever another operator's bundle says",
    objects: [rotated(48), trusting(9000, 'other.v1')],
    incidents: [ROTATION_MISSED],
    says: ['expired at 2026-02-28 12:00 UTC'],
  },
  {
    name: 'a crashing olm-operator explains a missed rotation',
    objects: [rotated(13), app('olm/olm-operator', [is.crashing(60)])],
    incidents: [`warning pod-crashing Pod olm/${podName('olm-operator')}`],
  },
  { name: 'a rotation has only just come due', objects: [rotated(11)] },
  {
    name: 'the date of a CSV that serves nothing any more is stale',
    objects: [rotated(48, 'Succeeded', [])],
  },
  {
    name: 'so is that of a CSV that is being replaced',
    objects: [rotated(48, 'Replacing')],
  },
  {
    name: 'so is one that a new bundle belies',
    objects: [rotated(48), trusting(9000)],
  },
  { name: "or a conversion webhook's", objects: converting(48, 9000) },
  {
    name: 'a missed rotation that the bundle shows is one incident',
    objects: [rotated(13), trusting(11)],
    incidents: [
      'warning ca-bundle-expiring ValidatingWebhookConfiguration cache',
    ],
  },
  {
    name: "a conversion webhook's bundle waits for OLM's last day too",
    objects: converting(-48, 72),
  },
  {
    name: 'OLM v1: an extension never gets a status',
    objects: [untouched('cache', 30)],
    incidents: ['warning clusterextension-failing ClusterExtension cache'],
    says: ['has not been taken up'],
  },
  {
    name: 'OLM v1: several such are one fault',
    objects: [untouched('cache', 30), untouched('queue', 40)],
    incidents: [
      'warning clusterextension-failing Component operator-controller',
    ],
  },
  {
    name: 'OLM v1: a crashing controller explains it',
    objects: [
      untouched('cache', 30),
      app('olmv1-system/operator-controller-controller-manager', [
        is.crashing(60),
      ]),
    ],
    incidents: [
      `warning pod-crashing Pod olmv1-system/${podName('operator-controller-controller-manager')}`,
    ],
  },
  {
    name: 'OLM v1: a new extension, and a manifest, have no status yet',
    objects: [
      untouched('cache', 2),
      { ...untouched('queue', 0), metadata: { name: 'queue' } },
    ],
    says: ['cache is being installed'],
  },
];

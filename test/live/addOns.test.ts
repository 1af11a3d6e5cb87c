import { checkAccess } from '@cluster-health/engine';
import { parse } from 'yaml';
/* eslint-disable @backstage/no-relative-monorepo-imports -- The engine does not export its packs. */
import { defineKind } from '../../packages/engine/src/core/Kind';
import { conditions, metadata } from '../../packages/engine/src/core/metadata';
import { Registry } from '../../packages/engine/src/core/Registry';
import { fields } from '../../packages/engine/src/core/shape';
import { examine } from '../../packages/engine/src/monitor/examine';
import { builtIn } from '../../packages/engine/src/packs';
import {
  claim,
  storageClass,
} from '../../packages/engine/src/packs/storage/__testUtils__/objects';
import { LiveCluster } from '../../packages/engine/src/sources/live/LiveCluster';
/* eslint-enable @backstage/no-relative-monorepo-imports */
import { FaultProxy, Lab, waitFor } from '../lab';
import { HEALTHY, raisedBy } from './__testUtils__/matchers';
import { Observer } from './__testUtils__/Observer';
import { warning } from './__testUtils__/warning';

const RBAC = 'rbac.authorization.k8s.io';
const reading = (group: string, resources: string) => ({
  apiGroups: [group],
  resources: resources.split(' '),
  verbs: ['get', 'list', 'watch'],
});
/** What the first release's ClusterRole grants. */
const FIRST_RULES = [
  reading('', 'events namespaces nodes pods services'),
  reading(
    'admissionregistration.k8s.io',
    'mutatingwebhookconfigurations validatingwebhookconfigurations',
  ),
  reading('apiextensions.k8s.io', 'customresourcedefinitions'),
  reading('apiregistration.k8s.io', 'apiservices'),
  reading('apps', 'daemonsets deployments statefulsets'),
  reading('batch', 'jobs'),
  reading('certificates.k8s.io', 'certificatesigningrequests'),
  reading('config.openshift.io', 'clusteroperators clusterversions'),
  reading('coordination.k8s.io', 'leases'),
  reading('discovery.k8s.io', 'endpointslices'),
  reading('machineconfiguration.openshift.io', 'machineconfigpools'),
  reading('networking.k8s.io', 'networkpolicies'),
  reading('olm.operatorframework.io', 'clustercatalogs clusterextensions'),
  reading(
    'operators.coreos.com',
    'catalogsources clusterserviceversions installplans operatorgroups subscriptions',
  ),
  reading('policy', 'poddisruptionbudgets'),
  reading(RBAC, 'clusterrolebindings clusterroles rolebindings roles'),
  { nonResourceURLs: ['/readyz'], verbs: ['get'] },
];
const timings = { poll: 1000, rejudge: 1000 };
const anHourAgo = new Date(Date.now() - 3_600_000).toISOString();

let lab: Lab;

beforeAll(async () => {
  lab = await Lab.start();
});
afterEach(() => Observer.stopAll());
afterAll(() => lab?.stop());

function grant(name: string, rules: object[]) {
  const common = { apiVersion: `${RBAC}/v1`, metadata: { name } };
  return lab.admin.apply(
    { ...common, kind: 'ClusterRole', rules },
    {
      ...common,
      kind: 'ClusterRoleBinding',
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
      subjects: [{ kind: 'User', name: 'nobody' }],
    },
  );
}

function unstored(object) {
  return {
    ...object,
    metadata: { ...object.metadata, creationTimestamp: undefined },
  };
}

it('keeps every status under the first release’s role, and notices a grant and its loss', async () => {
  const storage = [storageClass(), claim('default/data')].map(unstored);
  await lab.admin.apply(...storage);
  await grant('first', FIRST_RULES);
  const observer = new Observer(lab.connection('nobody'), {
    timings,
    checks: { 'provisioning-failing': { graceSeconds: 0 } },
  });
  const { verdict } = await observer.sees({ ...HEALTHY, partial: true });
  expect(verdict.unchecked).toContainEqual({
    subject: 'Storage',
    reason: expect.stringMatching(/does not grant StorageClass.*rbac\.yaml/),
    outdatedRole: true,
  });
  expect(verdict.subjects).toContainEqual({
    subject: 'storage',
    status: 'unknown',
    text: 'Not permitted to read',
  });
  expect(verdict.subjects.map(each => each.subject)).not.toContain('operators');
  await observer.isCurrentAfter(Date.now() - 60_000);

  // An incident of an older check still opens and ends, although it is about a kind that is out of reach.
  const event = warning('kube-system', 'recurring', {
    involvedObject: {
      kind: 'PersistentVolumeClaim',
      namespace: 'kube-system',
      name: 'logs',
    },
    count: 50,
    firstTimestamp: anHourAgo,
  });
  await lab.admin.apply(event);
  await observer.sees({
    status: 'warning',
    incidents: raisedBy('event-recurring'),
  });
  await lab.admin.delete(event);
  await observer.sees({ ...HEALTHY, partial: true });

  const { missingRules } = await checkAccess(lab.connection('nobody'));
  await grant('further', parse(missingRules).rules);
  const FAILING = {
    status: 'warning',
    incidents: raisedBy('provisioning-failing'),
  };
  await observer.sees({ ...FAILING, partial: false });

  await grant('further', []);
  await waitFor(() =>
    expect(observer.latest.verdict.coverage).toContainEqual(
      expect.objectContaining({
        kind: 'PersistentVolumeClaim',
        state: 'forbidden',
      }),
    ),
  );
  expect(observer.latest.verdict).toMatchObject(FAILING);

  await lab.admin.delete(...storage);
  await grant('further', parse(missingRules).rules);
  await observer.sees(HEALTHY);
});

it('sees a pod that is stuck without any Event, and its end', async () => {
  const observer = new Observer(lab.connection(), { timings });
  await observer.sees(HEALTHY);
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { namespace: 'default', name: 'stuck' },
    spec: { containers: [{ name: 'main', image: 'example.com/main' }] },
    status: {
      phase: 'Pending',
      startTime: anHourAgo,
      conditions: [
        {
          type: 'PodScheduled',
          status: 'False',
          reason: 'Unschedulable',
          lastTransitionTime: anHourAgo,
        },
      ],
    },
  };
  await lab.admin.apply(pod);
  const { verdict } = await observer.sees({
    incidents: raisedBy('pod-unschedulable'),
  });
  expect(verdict.incidents[0].cause.name).toBe('stuck');
  await lab.admin.delete(pod);
  await observer.sees(HEALTHY);
});

describe('an add-on', () => {
  const group = 'zoo.example.com';
  const spec = {
    apiVersion: `${group}/v2`,
    crd: true,
    addOn: true,
    shape: fields({ metadata, status: fields({ conditions }) }),
  };
  const unwell = ({ status }) => status.conditions[0]?.status === 'False';
  const Goose = defineKind(
    {
      ...spec,
      kind: 'Goose',
      versions: ['v1'],
      read: 'poll',
      subject: 'addOns',
    },
    { unwell },
  );
  const Ox = defineKind(
    { ...spec, kind: 'Ox', read: 'follow', optional: true },
    { unwell },
  );
  const animal = (kind, name, status) => ({
    apiVersion: `${group}/v1`,
    kind,
    metadata: { namespace: 'default', name },
    status: { conditions: [{ type: 'Ready', status }] },
  });
  const definition = (kind, plural) => ({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: {
            openAPIV3Schema: {
              type: 'object',
              'x-kubernetes-preserve-unknown-fields': true,
            },
          },
        },
      ],
    },
  });

  it('costs nothing until it is installed, is read as it is served, and is followed while unwell', async () => {
    let isPointedAt = true;
    const zoo = {
      id: 'zoo',
      title: 'Zoo',
      installedIf: [group],
      kinds: [Goose],
      checks: [],
      lookUp: state => isPointedAt && state.get(Ox, 'lame', 'default'),
      cardLine: { subject: 'addOns', text: () => 'Open' },
    };
    const proxy = await FaultProxy.start(lab);
    const cluster = new LiveCluster(
      { ...lab.connection(), server: proxy.url },
      new Registry([...builtIn.packs, zoo]),
      { metrics: false, timings: { ...timings, probe: 500, maxBackoff: 500 } },
    );
    lab.onStop(() => proxy.stop());
    async function look() {
      const { state, judgement } = await examine(
        cluster,
        {},
        { patienceMs: 30_000 },
      );
      cluster.supporting.maintain();
      const names = kind => state.all(kind).map(each => each.metadata.name);
      const line = judgement.subjects.find(
        each => each.subject === 'addOns',
      )?.text;
      return { ...judgement, geese: names(Goose), oxen: names(Ox), line };
    }
    const sees = expected =>
      waitFor(async () => expect(await look()).toMatchObject(expected));

    try {
      for (const feed of cluster.watched.all) feed.follow();
      await sees({ ...HEALTHY, line: undefined });
      expect(JSON.stringify((await look()).coverage)).not.toContain(group);
      expect(proxy.requests.filter(each => each.path.includes(group))).toEqual(
        [],
      );

      await lab.admin.apply(
        definition('Goose', 'geese'),
        definition('Ox', 'oxen'),
      );
      await waitFor(() =>
        lab.admin.apply(
          animal('Goose', 'well', 'True'),
          animal('Goose', 'ill', 'False'),
          animal('Ox', 'lame', 'False'),
        ),
      );
      await sees({
        status: 'healthy',
        unchecked: [{ subject: 'Zoo' }],
        line: 'Not permitted to read',
      });

      const allow = resources =>
        lab.admin.apply(
          {
            apiVersion: `${RBAC}/v1`,
            kind: 'ClusterRole',
            metadata: { name: 'zoo' },
            rules: [reading(group, resources)],
          },
          {
            apiVersion: `${RBAC}/v1`,
            kind: 'ClusterRoleBinding',
            metadata: { name: 'zoo' },
            roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'zoo' },
            subjects: [
              {
                kind: 'ServiceAccount',
                name: 'cluster-health',
                namespace: 'cluster-health',
              },
            ],
          },
        );
      await allow('geese');
      await sees({ ...HEALTHY, geese: ['ill'], oxen: [], line: 'Open' });
      await allow('geese oxen');
      await sees({ oxen: ['lame'] });

      isPointedAt = false;
      const since = Date.now();
      await waitFor(async () => {
        await look();
        expect(Date.now() - since).toBeGreaterThan(2 * timings.rejudge);
      });
      expect(await look()).toMatchObject({ oxen: ['lame'] });
      await lab.admin.apply(
        animal('Ox', 'lame', 'True'),
        animal('Goose', 'ill', 'True'),
      );
      await sees({ geese: [], oxen: [] });
    } finally {
      cluster.close();
    }
  });
});

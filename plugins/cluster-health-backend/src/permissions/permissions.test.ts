import { startPlugin } from '../__testUtils__/startPlugin';
import { mockCredentials } from '@backstage/backend-test-utils';
import { clusterHealthSummaryReadPermission } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ok } from 'node:assert';
import { eventually } from '../__testUtils__/eventually';
import { diagnosis } from '../__testUtils__/verdicts';
import {
  clusterHealthConditions,
  createClusterHealthConditionalDecision,
} from './rules';

const { hasClusterName, isClusterOwner } = clusterHealthConditions;
const where = condition =>
  createClusterHealthConditionalDecision(
    clusterHealthSummaryReadPermission,
    condition,
  );
const onlyOurs = where(hasClusterName({ names: ['our*'] }));

function clusterEntity(name, owner, annotations) {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: { name, namespace: 'default', annotations },
    spec: { type: 'kubernetes-cluster' },
    relations: [{ type: 'ownedBy', targetRef: owner }],
  };
}

describe('permissions', () => {
  let plugin;
  const ids = {};
  const get = path =>
    plugin.call(
      'get',
      path.replace(/:(ours|theirs)/, (_, name) => ids[name]),
    );
  const visible = async () =>
    (await plugin.read('/clusters?view=summary')).clusters.map(
      each => each.name,
    );

  beforeAll(async () => {
    plugin = await startPlugin({
      clusters: ['ours', { name: 'theirs', owner: 'them' }, 'unowned'],
      entities: [
        clusterEntity('ours', 'group:default/us'),
        clusterEntity('theirs', 'group:default/us'),
        clusterEntity('other', 'group:default/us', {
          'cluster-health.io/clusters': 'unowned',
        }),
      ],
    });
    for (const name of ['ours', 'theirs']) {
      const evidence = [
        { text: 'An event' },
        { text: 'A log line', log: { line: 3 } },
      ];
      const activity = [
        { at: new Date().toISOString(), text: `A handover in ${name}` },
      ];
      await plugin.report(name, [diagnosis(`${name}-lease`, { evidence })], {
        activity,
      });
      ids[name] = (await plugin.cluster(name)).incidents[0].id;
    }
    await eventually(async () =>
      ok((await plugin.cluster('unowned')).entityRef),
    );
  });
  afterEach(() => (plugin.policy = () => 'ALLOW'));
  afterAll(() => plugin.stop());

  // The route, and its answers to a reader of summaries and to a reader of the cluster "ours".
  describe.each([
    ['/clusters', 403, 200],
    ['/clusters?view=summary', 200, 200],
    ['/clusters/ours', 403, 200],
    ['/clusters/theirs', 403, 404],
    ['/clusters/ours?view=summary', 200, 200],
    ['/clusters/theirs?view=summary', 200, 404],
    ['/clusters/ours/namespaces/shop', 403, 200],
    ['/clusters/theirs/namespaces/shop', 403, 404],
    ['/clusters/ours/objects', 403, 200],
    ['/clusters/theirs/objects', 403, 404],
    ['/clusters/ours/timeline', 200, 200],
    ['/clusters/theirs/timeline', 200, 404],
    ['/clusters/ours/availability', 200, 200],
    ['/clusters/theirs/availability', 200, 404],
    ['/incidents', 200, 200],
    ['/incidents?search=lease', 200, 200],
    ['/incidents?cluster=theirs', 200, 404],
    ['/incidents/:ours', 200, 200],
    ['/incidents/:theirs', 200, 404],
    ['/fleet/faults', 200, 200],
    ['/fleet/operators', 403, 200],
    ['/runbooks', 200, 200],
    ['/runbooks/leader-lease-expired?incident=:theirs', 200, 200],
  ])('GET %s', (path, forSummary, forOurs) => {
    it('serves users and services, and refuses the anonymous and the denied', async () => {
      const as = async header =>
        (await get(path).set('authorization', header)).status;
      expect(await as(mockCredentials.user.header())).toBe(200);
      expect(await as(mockCredentials.service.header())).toBe(200);
      expect(await as(mockCredentials.none.header())).toBe(401);
      plugin.policy = () => 'DENY';
      expect(await as(mockCredentials.user.header())).toBe(403);
    });

    it('shows no details to a reader of summaries', async () => {
      plugin.policy = name => (name.includes('summary') ? 'ALLOW' : 'DENY');
      const response = await get(path);
      expect(response.status).toBe(forSummary);
      expect(response.text).not.toMatch(
        /An event|A log line|A handover in|The lease \w+-lease/,
      );
    });

    it('tells nothing of other clusters under a condition', async () => {
      plugin.policy = () => onlyOurs;
      const { status, body } = await get(path);
      expect(status).toBe(forOurs);
      expect(JSON.stringify(body.error ? {} : body)).not.toMatch(
        /theirs|unowned/,
      );
    });
  });

  it('answers for a hidden cluster as for a missing one', async () => {
    plugin.policy = () => onlyOurs;
    const hidden = await get('/clusters/theirs');
    const missing = await get('/clusters/nobody');
    expect(hidden.text.replaceAll('theirs', 'nobody')).toBe(missing.text);
  });

  it('takes an owner from config, else from the entity of that name, never from an annotation', async () => {
    plugin.policy = () =>
      where(isClusterOwner({ claims: ['group:default/US'] }));
    expect(await visible()).toEqual(['ours']);
    plugin.policy = () =>
      where({ not: isClusterOwner({ claims: ['group:default/them'] }) });
    expect(await visible()).toEqual(['ours', 'unowned']);
  });

  it('gives log lines only with their own permission', async () => {
    plugin.policy = name => (name.includes('logs') ? onlyOurs : 'ALLOW');
    const { clusters } = await plugin.read('/clusters');
    expect(clusters.map(each => each.incidents[0]?.evidence.length)).toEqual([
      2,
      1,
      undefined,
    ]);
    expect((await get('/incidents/:ours')).text).toContain('A log line');
    expect((await get('/incidents/:theirs')).text).not.toContain('A log line');
  });

  it('publishes its rules for a policy editor', async () => {
    const { rules } = await plugin.read(
      '/.well-known/backstage/permissions/metadata',
    );
    expect(rules.map(each => [each.name, each.paramsSchema.required])).toEqual([
      ['HAS_CLUSTER_NAME', ['names']],
      ['IS_CLUSTER_OWNER', ['claims']],
    ]);
  });
});

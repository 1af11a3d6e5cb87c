import { startPlugin } from '../__testUtils__/startPlugin';
import { mockCredentials } from '@backstage/backend-test-utils';
import { entity } from '../__testUtils__/entities';
import { invokeAction } from '../__testUtils__/invokeAction';
import { only, silenceOf } from '../__testUtils__/onCall';
import { diagnosis } from '../__testUtils__/verdicts';

describe('permissions of changes, entities and actions', () => {
  let plugin;
  const ids = {};
  const filled = value =>
    value &&
    JSON.parse(
      JSON.stringify(value).replace(/@(\w+)/g, (_, name) => ids[name]),
    );

  beforeAll(async () => {
    const annotations = { 'cluster-health.io/clusters': 'ours,theirs' };
    plugin = await startPlugin({
      clusters: ['ours', 'theirs'].map(name => ({ name, owner: 'user:mock' })),
      entities: [
        entity('Component:shop', {
          annotations,
          relations: { ownedBy: 'user:mock' },
        }),
        ...['theirs', 'nowhere'].map(name =>
          entity(`Component:on-${name}`, {
            annotations: { 'cluster-health.io/clusters': name },
          }),
        ),
      ],
    });
    for (const name of ['ours', 'theirs']) {
      await plugin.report(name, [
        diagnosis(`${name}-lease`, {
          runbookValues: { name: 'a-detail' },
          explanation: 'a-detail',
        }),
      ]);
      ids[name] = (await plugin.cluster(name)).incidents[0].id;
    }
    for (const [name, matchers] of Object.entries({
      ourSilence: { cluster: 'ours' },
      theirSilence: { incidentId: ids.theirs },
      fleetSilence: { check: 'csv-failed' },
    })) {
      ids[name] = (
        await plugin.call('post', '/silences').send(silenceOf(matchers))
      ).body.id;
    }
  });
  afterEach(() => (plugin.policy = () => 'ALLOW'));
  afterAll(() => plugin.stop());

  it('answers for a hidden cluster as for one that does not exist', async () => {
    plugin.policy = () => only('ours');
    const [hidden, absent] = await Promise.all(
      ['theirs', 'nowhere'].map(async name => {
        const answer = await plugin.read(
          `/entities/component/default/on-${name}`,
        );
        return JSON.stringify(answer).replaceAll(name, 'NAME');
      }),
    );
    expect(hidden).toBe(absent);
    expect(JSON.parse(hidden).unmatched).toEqual(['NAME']);
  });

  const comment = { comment: 'Mine' };

  // The call, and its answers to: all rights; reading summaries; all rights on the cluster "ours";
  // reading everything, and silencing "ours".
  describe.each([
    ['get', '/silences', undefined, 200, 200, 200, 200],
    ['post', '/silences', silenceOf({ cluster: 'ours' }), 201, 403, 201, 201],
    ['post', '/silences', silenceOf({ cluster: 'theirs' }), 201, 403, 404, 403],
    [
      'post',
      '/silences',
      silenceOf({ incidentId: '@ours' }),
      201,
      403,
      201,
      201,
    ],
    [
      'post',
      '/silences',
      silenceOf({ incidentId: '@theirs', cluster: 'theirs' }),
      201,
      403,
      404,
      403,
    ],
    ['post', '/silences', silenceOf({ namespace: 'shop' }), 201, 403, 403, 403],
    ['delete', '/silences/@ourSilence', undefined, 204, 403, 204, 204],
    ['delete', '/silences/@theirSilence', undefined, 204, 403, 404, 403],
    ['delete', '/silences/@fleetSilence', undefined, 204, 403, 403, 403],
    ['put', '/incidents/@ours/acknowledgement', comment, 200, 403, 200, 200],
    ['put', '/incidents/@theirs/acknowledgement', comment, 200, 403, 404, 403],
    [
      'delete',
      '/incidents/@ours/acknowledgement',
      undefined,
      204,
      403,
      204,
      204,
    ],
    [
      'delete',
      '/incidents/@theirs/acknowledgement',
      undefined,
      204,
      403,
      404,
      403,
    ],
    ['get', '/entities/component/default/shop', undefined, 200, 200, 200, 200],
    ['get', '/owned', undefined, 200, 200, 200, 200],
    ['action', 'list-clusters', {}, 200, 200, 200, 200],
    ['action', 'list-faults', {}, 200, 200, 200, 200],
    ['action', 'search-incidents', {}, 200, 200, 200, 200],
    ['action', 'search-incidents', { cluster: 'theirs' }, 200, 200, 404, 200],
    ['action', 'get-service-impact', { entityRef: 'shop' }, 200, 200, 200, 200],
    ['action', 'list-own-services', {}, 200, 200, 200, 200],
    ['action', 'list-incidents', {}, 200, 200, 200, 200],
    ['action', 'list-incidents', { cluster: 'theirs' }, 200, 200, 404, 200],
    ['action', 'explain-incident', { id: '@ours' }, 200, 200, 200, 200],
    ['action', 'explain-incident', { id: '@theirs' }, 200, 200, 404, 200],
    ['action', 'get-incident-runbook', { id: '@ours' }, 200, 200, 200, 200],
    ['action', 'get-incident-runbook', { id: '@theirs' }, 200, 200, 404, 200],
  ])(
    '%s %s (%#)',
    (method, path, body, forAll, forSummary, forOurs, forSilencingOurs) => {
      const call = (header = mockCredentials.user.header()) =>
        (method === 'action'
          ? invokeAction(plugin, path, filled(body))
          : plugin.call(method, filled(path)).send(filled(body))
        ).set('authorization', header);

      it('serves users and services, and refuses the anonymous and the denied', async () => {
        expect((await call()).status).toBe(forAll);
        expect((await call(mockCredentials.service.header())).status).toBe(
          forAll,
        );
        expect((await call(mockCredentials.none.header())).status).toBe(401);
        plugin.policy = () => 'DENY';
        expect((await call()).status).toBe(403);
      });

      it('shows no details to a reader of summaries', async () => {
        plugin.policy = name => (name.includes('summary') ? 'ALLOW' : 'DENY');
        const { status, text } = await call();
        expect(status).toBe(forSummary);
        expect(text).not.toContain('a-detail');
      });

      it('keeps to its conditions, and tells nothing of other clusters', async () => {
        plugin.policy = name =>
          name.includes('silence') ? only('ours') : 'ALLOW';
        expect((await call()).status).toBe(forSilencingOurs);
        plugin.policy = () => only('ours');
        const answer = await call();
        expect(answer.status).toBe(forOurs);
        // A name that the entity itself gives tells nothing: see below.
        const text = answer.text.replace(/"unmatched":\["theirs"\]/, '');
        expect(answer.body.error ? '' : text).not.toMatch(
          new RegExp(`theirs|${ids.theirs}`),
        );
      });
    },
  );
});

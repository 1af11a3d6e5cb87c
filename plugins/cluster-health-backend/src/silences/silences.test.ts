import { startPlugin } from '../__testUtils__/startPlugin';
import { coreServices } from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import {
  inHours,
  MARKUP,
  only,
  serviceOf,
  silenceOf,
} from '../__testUtils__/onCall';
import { diagnosis } from '../__testUtils__/verdicts';
import { deleteHistory } from '../database/deleteHistory';
import { stateOf } from './StoredSilence';

describe('silences and acknowledgements', () => {
  let plugin;
  let audit;
  const ids = {};
  const post = body => plugin.call('post', '/silences').send(body);
  const acknowledgement = (method, id) =>
    plugin.call(method, `/incidents/${id}/acknowledgement`);
  const incident = async id => (await plugin.read(`/incidents/${id}`)).incident;
  const silenced = async () =>
    (await plugin.read('/clusters?view=summary')).clusters.flatMap(
      ({ name, incidents }) =>
        incidents
          .filter(each => each.silenced)
          .map(each => `${name} ${each.check}`),
    );

  beforeAll(async () => {
    const createEvent = async ({ eventId, meta }) => ({
      success: async end => audit.push({ eventId, ...meta, ...end.meta }),
      fail: async ({ error }) =>
        audit.push({ eventId, ...meta, error: error.name }),
    });
    plugin = await startPlugin({
      clusters: [{ name: 'a', title: 'Alpha' }, 'b', 'c', 'd', 'e'],
      features: [serviceOf(coreServices.auditor, { createEvent })],
    });
    const node = diagnosis('node', {
      check: 'node-not-ready',
      cause: { kind: 'Node', name: 'n1' },
    });
    await plugin.report('a', [diagnosis(), node]);
    await plugin.report('b', [diagnosis()]);
    for (const name of ['a', 'b'])
      ids[name] = (await plugin.cluster(name)).incidents[0].id;
  });
  beforeEach(async () => {
    audit = [];
    plugin.policy = () => 'ALLOW';
    await plugin.db('silences').delete();
  });
  afterAll(() => plugin.stop());

  it.each([
    [{ cluster: 'a' }, ['a leader-lease-expired', 'a node-not-ready']],
    [
      { check: 'leader-lease-expired' },
      ['a leader-lease-expired', 'b leader-lease-expired'],
    ],
    [{ cluster: 'a', namespace: 'kube-system' }, ['a leader-lease-expired']],
    [{ cluster: 'b', check: 'node-not-ready' }, []],
  ])('marks what fits all of %j', async (matchers, expected) => {
    await post(silenceOf(matchers)).expect(201);
    expect(await silenced()).toEqual(expected);
  });

  it('keeps who, why and until when, leaves the status, and ends on request', async () => {
    const comment = `${MARKUP} \u0000 ?`;
    const request = silenceOf({ incidentId: ids.a }, { comment });
    const { body } = await post(request).expect(201);
    const muting = { by: 'user:default/mock', comment, until: request.until };
    expect(await incident(ids.a)).toMatchObject({
      silenced: { ...muting, silenceId: body.id },
    });
    expect(await silenced()).toHaveLength(1);
    expect((await plugin.cluster('a')).status).toBe('critical');

    await plugin.call('delete', `/silences/${body.id}`).expect(204);
    expect(await silenced()).toEqual([]);
    expect((await plugin.read('/silences')).silences).toMatchObject([
      {
        id: body.id,
        state: 'expired',
        endedBy: 'user:default/mock',
        clusterTitle: 'Alpha',
        incidentTitle: 'Nobody leads scheduler',
        mayEnd: false,
      },
    ]);
    expect(audit).toMatchObject([
      { eventId: 'silence', actionType: 'create', id: body.id, ...muting },
      { eventId: 'silence', actionType: 'delete', id: body.id },
    ]);
  });

  it('shows among the fleet’s faults once it covers all of a cluster’s incidents of the fault', async () => {
    const onNode = name =>
      diagnosis(name, { check: 'drain-stuck', cause: { kind: 'Node', name } });
    await plugin.report('d', [onNode('one'), onNode('two')]);
    const shown = async () =>
      (await plugin.read('/fleet/faults')).faults.find(
        each => each.check === 'drain-stuck',
      ).clusters[0];

    const first = await shown();
    await post(silenceOf({ incidentId: first.incidentId })).expect(201);
    const second = await shown();
    expect(second.incidentId).not.toBe(first.incidentId);
    expect(second.silenced).toBeUndefined();

    await post(silenceOf({ incidentId: second.incidentId })).expect(201);
    expect((await shown()).silenced).toMatchObject({ by: 'user:default/mock' });
  });

  it('shows on the card of a cluster that it covers whole', async () => {
    await post(silenceOf({ cluster: 'a', namespace: 'kube-system' })).expect(
      201,
    );
    await post(silenceOf({ cluster: 'b' }, { from: inHours(0.5) })).expect(201);
    await post(silenceOf({ cluster: 'c' })).expect(201);
    const { clusters } = await plugin.read('/clusters?view=summary');
    expect(clusters.filter(each => each.silenced)).toMatchObject([
      { name: 'c', silenced: { comment: 'Maintenance' } },
    ]);
    expect((await plugin.cluster('c')).silenced).toBeDefined();
  });

  it('is made once when it is sent twice, and anew once it has been ended', async () => {
    const request = silenceOf({ cluster: 'a' });
    const [first, second] = await Promise.all([
      post(request).expect(201),
      post(request).expect(201),
    ]);
    expect(second.body.id).toBe(first.body.id);
    await plugin.call('delete', `/silences/${first.body.id}`).expect(204);
    await post(request).expect(201);
    await post(request).expect(201);
    expect(
      (await plugin.read('/silences')).silences.map(each => each.state),
    ).toEqual(['active', 'expired']);
  });

  it('says what the reader may do', async () => {
    for (const matchers of [
      { cluster: 'a' },
      { cluster: 'b' },
      { check: 'csv-failed' },
    ])
      await post(silenceOf(matchers)).expect(201);
    const rightsWith = async decision => {
      plugin.policy = name =>
        name === 'cluster-health.silence' ? decision : 'ALLOW';
      const { silences, mayAdd } = await plugin.read('/silences');
      return {
        mayAdd,
        mayEnd: silences.filter(each => each.mayEnd).map(each => each.matchers),
      };
    };
    expect(await rightsWith('DENY')).toEqual({ mayEnd: [] });
    expect(await rightsWith(only('a'))).toEqual({
      mayEnd: [{ cluster: 'a' }],
      mayAdd: {
        clusters: [{ name: 'a', title: 'Alpha' }],
        everywhere: false,
        checks: expect.arrayContaining(['cluster-unreadable', 'csv-failed']),
      },
    });
    expect((await rightsWith('ALLOW')).mayEnd).toHaveLength(3);
  });

  it('is deleted with history once it has ended', async () => {
    await post(silenceOf({ cluster: 'a' })).expect(201);
    await post(silenceOf({ cluster: 'b' }, { until: inHours(3) })).expect(201);
    await deleteHistory(plugin.db, Date.parse(inHours(2)));
    expect(await silenced()).toEqual(['b leader-lease-expired']);
  });

  it('waits for its window', async () => {
    const { body } = await post(
      silenceOf({ cluster: 'a' }, { from: inHours(1), until: inHours(2) }),
    );
    expect(body.state).toBe('pending');
    expect(await silenced()).toEqual([]);
    expect(
      [9, 10, 19, 20].map(now => stateOf({ from: 10, until: 20 }, now)),
    ).toEqual(['pending', 'active', 'active', 'expired']);
  });

  it.each([
    [silenceOf({}), 'at least one'],
    [silenceOf({ cluster: 'a', namspace: 'x' }), 'namspace'],
    [silenceOf({ check: 'nothing' }), "no check 'nothing'"],
    [silenceOf({ cluster: 'a\0' }), 'NUL'],
    [silenceOf({ cluster: 'a' }, { comment: ' ' }), "'comment'"],
    [silenceOf({ cluster: 'a' }, { comment: 'x'.repeat(2001) }), '2000'],
    [silenceOf({ cluster: 'a' }, { until: 'tomorrow' }), "'until'"],
    [
      silenceOf({ cluster: 'a' }, { from: '2020-02-30T10:00Z' }),
      "'from' must be a time",
    ],
    [
      silenceOf({ cluster: 'a' }, { from: '2020-02-01T10:00:00+02' }),
      "'from' must be a time",
    ],
    [silenceOf({ cluster: 'a' }, { until: inHours(-1) }), 'in the future'],
    [silenceOf({ cluster: 'a' }, { from: inHours(2) }), "after 'from'"],
    [silenceOf({ cluster: 'a' }, { until: inHours(9000) }), '366 days'],
  ])('refuses a wrong request: %#', async (request, reason) => {
    const { body } = await post(request).expect(400);
    expect(body.error.message).toContain(reason);
    expect((await plugin.read('/silences')).silences).toEqual([]);
  });

  it.each(['Z', '+00:00', '+0000', ':00Z', ':00.000000Z'])(
    'takes a time whose minutes are followed by %s',
    async ending => {
      await plugin.report('e', [diagnosis()]);
      const [{ id }] = (await plugin.cluster('e')).incidents;
      const minute = inHours(2).slice(0, 16);
      const until = `${minute}${ending}`;
      const answers = [
        await post(silenceOf({ cluster: 'a' }, { until })).expect(201),
        await acknowledgement('put', id)
          .send({ comment: 'Mine', until })
          .expect(200),
      ];
      for (const { body } of answers)
        expect(body.until).toBe(`${minute}:00.000Z`);
    },
  );

  it('counts no space around a comment, and reads no body of a DELETE', async () => {
    const comment = 'x'.repeat(2000);
    const { body } = await post(
      silenceOf({ cluster: 'a' }, { comment: ` ${comment}\n` }),
    ).expect(201);
    expect(body.comment).toBe(comment);
    await plugin
      .call('delete', `/silences/${body.id}`)
      .type('json')
      .send('null')
      .expect(204);
  });

  it.each([
    ['silence', 'post', '/silences', {}],
    ['acknowledgement', 'put', '/incidents/x/acknowledgement', { id: 'x' }],
    ['note', 'post', '/incidents/x/notes', { id: 'x' }],
  ])(
    'audits a malformed %s, and asks for the permission first',
    async (eventId, method, path, params) => {
      const send = () => plugin.call(method, path).send({ comment: 1 });
      await send().expect(400);
      plugin.policy = name => (name.endsWith('silence') ? 'DENY' : 'ALLOW');
      await send().expect(403);
      const event = { eventId, actionType: 'create', ...params };
      expect(audit).toEqual([
        { ...event, error: 'InputError' },
        { ...event, error: 'NotAllowedError' },
      ]);
    },
  );

  it('refuses a body that is no JSON, and an incident on another cluster', async () => {
    expect((await post('{').type('json')).status).toBe(400);
    expect(
      (await post(silenceOf({ incidentId: ids.a, cluster: 'b' }))).status,
    ).toBe(400);
  });

  it('lists nothing of a hidden cluster, and audits a refusal', async () => {
    for (const matchers of [
      { cluster: 'a' },
      { cluster: 'b' },
      { incidentId: ids.b },
      { check: 'csv-failed' },
    ]) {
      await post(silenceOf(matchers)).expect(201);
    }
    const listed = async () =>
      (await plugin.read('/silences')).silences
        .map(each => JSON.stringify(each.matchers))
        .sort();
    plugin.policy = () => only('a');
    expect(await listed()).toEqual([
      '{"check":"csv-failed"}',
      '{"cluster":"a"}',
    ]);
    await post(silenceOf({ check: 'csv-failed' })).expect(403);
    expect(audit.at(-1)).toMatchObject({ error: 'NotAllowedError' });
    plugin.policy = () => only('none');
    expect(await listed()).toEqual([]);
  });

  it('acknowledges until it is withdrawn or runs out', async () => {
    await acknowledgement('put', ids.b).send({ comment: MARKUP }).expect(200);
    const record = await plugin.read(`/incidents/${ids.b}`);
    expect(record.incident.acknowledged).toMatchObject({
      by: 'user:default/mock',
      comment: MARKUP,
    });
    expect(record.changes.map(each => each.type)).toEqual([
      'opened',
      'acknowledged',
    ]);
    await acknowledgement('delete', ids.b).expect(204);
    expect((await incident(ids.b)).acknowledged).toBeUndefined();
    expect(audit.map(each => [each.eventId, each.actionType, each.id])).toEqual(
      [
        ['acknowledgement', 'create', ids.b],
        ['acknowledgement', 'delete', ids.b],
      ],
    );

    await acknowledgement('put', ids.b)
      .send({ comment: 'Mine', until: inHours(0.01) })
      .expect(200);
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 37_000);
    const later = await incident(ids.b).finally(() => clock.mockRestore());
    expect(later.acknowledged).toBeUndefined();
  });

  it('shows a conflict, and keeps who did what, with the comment', async () => {
    const [ann, bob] = ['user:default/ann', 'user:default/bob'];
    const as = (user, call) =>
      call.set('authorization', mockCredentials.user.header(user));
    const put = (user, body) =>
      as(user, acknowledgement('put', ids.a)).send(body);
    const withdraw = (user, holder) =>
      as(user, acknowledgement('delete', ids.a)).query({ holder });

    await put(ann, { comment: 'Rolling back' }).expect(200);
    await put(ann, { comment: 'Rolling back' }).expect(200);
    const { body } = await put(bob, { comment: 'Mine', holder: '' }).expect(
      409,
    );
    expect(body.error.message).toMatch(/ann.*Rolling back/);
    await put(bob, { comment: 'Mine', holder: ann }).expect(200);
    await withdraw(ann, ann).expect(409);
    await withdraw(ann, bob).expect(204);
    await withdraw(ann, bob).expect(204);
    expect((await plugin.read(`/incidents/${ids.a}`)).changes).toMatchObject([
      { type: 'opened' },
      { type: 'acknowledged', by: ann, comment: 'Rolling back' },
      { type: 'acknowledged', by: bob, comment: 'Mine', holder: ann },
      { type: 'withdrawn', by: ann, holder: bob },
    ]);
  });

  it('does not let the next outage look owned', async () => {
    await plugin.report('d', [diagnosis()]);
    const [{ id }] = (await plugin.cluster('d')).incidents;
    await acknowledgement('put', id).send({ comment: 'Mine' }).expect(200);
    await plugin.report('d', []);
    await plugin.report('d', [diagnosis()]);
    const record = await plugin.read(`/incidents/${id}`);
    expect(record.incident.acknowledged).toBeUndefined();
    expect(record.changes.map(each => each.comment ?? each.type)).toEqual([
      'opened',
      'Mine',
      'resolved',
      'reopened',
    ]);
  });

  it('leaves a past incident the marks that it ended with', async () => {
    await plugin.report('c', [diagnosis()]);
    const [{ id }] = (await plugin.cluster('c')).incidents;
    await acknowledgement('put', id).send({ comment: 'Mine' }).expect(200);
    await plugin.report('c', []);
    await post(silenceOf({ cluster: 'c' }, { from: inHours(-1) })).expect(201);
    await acknowledgement('put', id).send({ comment: 'Late' }).expect(409);
    const { acknowledged, silenced: mark } = await incident(id);
    expect([acknowledged.comment, mark]).toEqual(['Mine', undefined]);
  });
});

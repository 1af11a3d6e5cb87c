import { startPlugin } from '../__testUtils__/startPlugin';
import { MARKUP, only } from '../__testUtils__/onCall';
import { diagnosis } from '../__testUtils__/verdicts';

const on = (day, title) =>
  diagnosis(title, { title, since: `2026-03-0${day}T10:00:00.000Z` });

describe('the history of incidents', () => {
  let plugin;
  const titles = async query =>
    (await plugin.read(`/incidents?${query}`)).incidents.map(
      each => each.title,
    );
  const note = (id, comment) =>
    plugin.call('post', `/incidents/${id}/notes`).send({ comment });

  beforeEach(async () => {
    plugin = await startPlugin({
      clusters: ['east', 'west'],
      settings: { history: { reopenWithinSeconds: 0 } },
    });
  });
  afterEach(() => plugin.stop());

  it('is searched, narrowed and paged, newest first', async () => {
    await plugin.report('east', [on(1, 'Webhook down'), on(3, 'Node lost')]);
    await plugin.report('east', [on(3, 'Node lost')]);
    await plugin
      .db('incidents')
      .whereNotNull('resolved_at')
      .update({ resolved_at: Date.parse('2026-03-01T11:00:00Z') });
    await plugin.report('west', [on(2, 'Webhook slow')]);

    expect(await titles('')).toEqual([
      'Node lost',
      'Webhook slow',
      'Webhook down',
    ]);
    expect(await titles('search=WEBHOOK')).toEqual([
      'Webhook slow',
      'Webhook down',
    ]);
    expect(await titles('search=webhook+east')).toEqual(['Webhook down']);
    expect(await titles('search=%25')).toEqual([]);
    expect(await titles('cluster=west')).toEqual(['Webhook slow']);
    expect(await titles('from=2026-03-02&to=2026-03-03')).toEqual([
      'Webhook slow',
    ]);
    expect(await plugin.read('/incidents?offset=2&limit=1')).toMatchObject({
      incidents: [{ cluster: 'east', resolvedAt: '2026-03-01T11:00:00.000Z' }],
      total: 3,
    });
    plugin.policy = () => only('west');
    expect(await plugin.read('/incidents')).toMatchObject({
      incidents: [{ cluster: 'west' }],
      total: 1,
    });
  });

  it('links an incident to its earlier occurrences, with what was written on them', async () => {
    await plugin.report('west', [diagnosis()]);
    await plugin.report('west');
    await plugin.report('east', [diagnosis()]);
    const [{ id }] = (await plugin.cluster('east')).incidents;
    await plugin
      .call('put', `/incidents/${id}/acknowledgement`)
      .send({ comment: 'Looking' })
      .expect(200);
    await plugin.report('east');
    await note(id, MARKUP).expect(201);
    await plugin.report('east', [diagnosis()]);

    const [again] = (await plugin.cluster('east')).incidents;
    const notes = ['Looking', MARKUP].map(comment => ({
      comment,
      by: 'user:default/mock',
    }));
    expect(await plugin.read(`/incidents/${again.id}`)).toMatchObject({
      notes: [],
      earlier: [{ incident: { id, resolvedAt: expect.any(String) }, notes }],
    });
    expect(await plugin.read(`/incidents/${id}`)).toMatchObject({
      notes,
      earlier: [],
    });
  });

  it('refuses a blank note, and one from a mere reader', async () => {
    await plugin.report('east', [diagnosis()]);
    const [{ id }] = (await plugin.cluster('east')).incidents;
    expect((await note(id, ' ').expect(400)).body.error.message).toBe(
      "The field 'comment' must not be blank",
    );
    plugin.policy = name => (name.includes('read') ? 'ALLOW' : 'DENY');
    await note(id, 'Mine').expect(403);
    expect((await plugin.read(`/incidents/${id}`)).notes).toEqual([]);
  });
});

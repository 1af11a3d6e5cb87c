import { startPlugin } from '../__testUtils__/startPlugin';
import { invokeAction } from '../__testUtils__/invokeAction';
import { diagnosis } from '../__testUtils__/verdicts';

describe('actions', () => {
  let plugin;
  const output = async (name, input) =>
    (await invokeAction(plugin, name, input).expect(200)).body.output;

  beforeAll(async () => {
    plugin = await startPlugin({ clusters: ['a', 'b', 'unread'] });
    await plugin.report('a', [
      diagnosis('slow', { severity: 'warning' }),
      diagnosis('minor', { severity: 'info' }),
    ]);
    await plugin.report('b', [diagnosis('scheduler')]);
  });
  afterAll(() => plugin.stop());

  it('lists incidents worst first, and says what it could not read', async () => {
    expect(await output('list-incidents', {})).toMatchObject({
      incidents: [
        { cluster: 'b', severity: 'critical', check: 'leader-lease-expired' },
        { cluster: 'a', severity: 'warning' },
      ],
      total: 2,
      unreadable: [{ cluster: 'unread' }],
    });
    expect(
      (await output('list-incidents', { cluster: 'a', minSeverity: 'info' }))
        .total,
    ).toBe(2);
  });

  it('tells what is unknown, unchecked or watched, as the routes do', async () => {
    const finding = {
      check: 'csr-pending',
      title: 'Waiting',
      since: '2026-03-01T10:00:00.000Z',
    };
    const watching = [{ ...finding, object: { kind: 'Node', name: 'n' } }];
    const unchecked = [{ subject: 'Counters', reason: 'Forbidden.' }];
    await plugin.report('a', []);
    await plugin.report('a', [], { forbidden: ['Lease'], watching, unchecked });

    expect(await output('list-incidents', { cluster: 'a' })).toMatchObject({
      unreadable: [{ cluster: 'a', error: 'Could not read Lease.' }],
      unchecked: [{ cluster: 'a', ...unchecked[0] }],
      watching: [{ cluster: 'a', ...finding }],
    });
    expect(await plugin.cluster('a')).toMatchObject({
      status: 'unknown',
      watching,
      unchecked,
    });
    const summary = await plugin.read('/clusters/a?view=summary');
    expect([summary.watching, summary.unchecked]).toEqual([
      [finding],
      unchecked,
    ]);
  });

  it('explains one, and fills in its runbook', async () => {
    const [{ id, runbook }] = (await plugin.cluster('b')).incidents;
    expect(await output('explain-incident', { id })).toEqual(
      await plugin.read(`/incidents/${id}`),
    );
    expect(await output('get-incident-runbook', { id })).toEqual({
      ...(await plugin.read(`/runbooks/${runbook.id}?incident=${id}`)),
      url: runbook.url,
    });
  });
});

import { startPlugin } from '../__testUtils__/startPlugin';
import { CHANGED_CHANNEL } from '@cluster-health/backstage-plugin-cluster-health-common';
import { eventually } from '../__testUtils__/eventually';
import { diagnosis } from '../__testUtils__/verdicts';

const EKS = 'arn:aws:eks:eu-west-1:1:cluster/prod 100%';

describe('the routes of clusters', () => {
  let plugin;
  afterEach(() => plugin.stop());

  it('lists a cluster as unknown until it is read, then with its incidents', async () => {
    plugin = await startPlugin({
      clusters: [{ name: EKS, owner: 'Platform', environment: 'prod' }],
    });
    expect((await plugin.read('/clusters')).clusters).toMatchObject([
      {
        name: EKS,
        status: 'unknown',
        stale: true,
        observedAt: null,
        incidents: [],
      },
    ]);

    await plugin.report(EKS, [
      diagnosis('a'),
      diagnosis('b', { severity: 'warning' }),
    ]);
    const cluster = await plugin.cluster(EKS);
    const { runbookId, fingerprints, impact, id, ...shown } = diagnosis('a');
    const stored = cluster.incidents[0].id;
    expect(cluster).toMatchObject({
      status: 'critical',
      stale: false,
      owner: 'group:default/platform',
    });
    expect(cluster.incidents[0]).toEqual({
      ...shown,
      id: stored,
      runbook: {
        id: runbookId,
        url: `https://portal.test/cluster-health/runbooks/${runbookId}?incident=${stored}`,
      },
    });
    const tables = await plugin.read(
      `/clusters/${encodeURIComponent(EKS)}/objects`,
    );
    expect(tables.operators.total).toBe(1);
    await eventually(() =>
      expect(plugin.signals.publish).toHaveBeenCalledWith({
        recipients: { type: 'broadcast' },
        channel: CHANGED_CHANNEL,
        message: {},
      }),
    );
  });

  it('gives cards the worst few incidents, and nothing of their details', async () => {
    plugin = await startPlugin({ clusters: ['a'] });
    const minor = ['w', 'x', 'y', 'z'].map(name =>
      diagnosis(name, { severity: 'info' }),
    );
    await plugin.report('a', [...minor, diagnosis('worst')]);
    const [card] = (await plugin.read('/clusters?view=summary')).clusters;
    expect(card.incidentCounts).toEqual({ critical: 1, warning: 0, info: 4 });
    expect(card.incidents.map(each => each.severity)).toEqual([
      'critical',
      'info',
      'info',
    ]);
    expect(card.last24Hours).toMatch(/^-{46}[-c]c$/);
    expect(JSON.stringify(card)).not.toMatch(
      /evidence|explanation|coverage|cause/,
    );
    expect(
      (await plugin.read('/clusters/a?view=summary')).incidents,
    ).toHaveLength(5);
  });

  it('searches all open incidents, and owners by their names alone', async () => {
    plugin = await startPlugin({
      clusters: [
        { name: 'a', owner: 'platform' },
        { name: 'b', owner: 'payments', environment: 'prod' },
      ],
    });
    await plugin.report('a', [
      ...['w', 'x', 'y'].map(name => diagnosis(name)),
      diagnosis('z', { severity: 'info', title: 'Webhook policy is down' }),
    ]);
    for (const [search, names] of [
      ['webhook', ['a']],
      ['DOWN platform', ['a']],
      ['webhook prod', []],
      ['pay', ['b']],
      ['default', []],
      ['group', []],
      ['.*', []],
      ['', ['a', 'b']],
    ]) {
      for (const view of ['', '&view=summary']) {
        const { clusters } = await plugin.read(
          `/clusters?search=${search}${view}`,
        );
        expect([search, clusters.map(each => each.name)]).toEqual([
          search,
          names,
        ]);
      }
    }
  });

  it('never shows green for a cluster that cannot be reached, and keeps its incidents', async () => {
    plugin = await startPlugin({ clusters: ['calm', 'sick'] });
    await plugin.report('calm');
    await plugin.report('sick', [diagnosis()]);
    for (const watch of plugin.watches) watch.onReading({ error: 'No answer' });
    await eventually(async () =>
      expect((await plugin.read('/clusters')).clusters).toMatchObject([
        {
          status: 'unknown',
          stale: true,
          error: 'No answer',
          subjects: [{ status: 'unknown' }],
        },
        {
          status: 'critical',
          stale: true,
          error: 'No answer',
          incidents: [{}],
        },
      ]),
    );
    await plugin.report('calm');
    expect(await plugin.cluster('calm')).toMatchObject({
      status: 'healthy',
      stale: false,
    });
  });

  it('says what it cannot read beside an open incident', async () => {
    plugin = await startPlugin({ clusters: ['a'] });
    await plugin.report('a', [diagnosis('x', { severity: 'warning' })], {
      forbidden: ['Lease'],
    });
    expect(await plugin.read('/clusters/a?view=summary')).toMatchObject({
      status: 'warning',
      stale: false,
      partial: true,
      error: 'Could not read Lease.',
    });
  });

  it('turns stale when a watch falls silent, and marks that time as unobserved', async () => {
    plugin = await startPlugin({
      clusters: ['a'],
      settings: { staleAfterSeconds: 3 },
    });
    await plugin.report('a');
    const watch = await plugin.watchOf('a');
    const lastHeard = Date.now();
    watch.currentAt = () => lastHeard;
    await eventually(async () =>
      expect(await plugin.cluster('a')).toMatchObject({
        status: 'unknown',
        stale: true,
      }),
    );
    watch.currentAt = () => Date.now();
    await eventually(async () =>
      expect((await plugin.cluster('a')).status).toBe('healthy'),
    );
    const { unobserved } = await plugin.read('/clusters/a/timeline');
    expect(
      Date.parse(unobserved[1].to) - Date.parse(unobserved[1].from),
    ).toBeGreaterThan(3000);
  });

  it('keeps a resolved incident under its link and in the timeline', async () => {
    plugin = await startPlugin({ clusters: ['a'] });
    const activity = [
      { at: new Date().toISOString(), text: 'A leader changed' },
    ];
    await plugin.report('a', [diagnosis()], { activity });
    const [{ id }] = (await plugin.cluster('a')).incidents;
    await plugin.report('a');
    expect(await plugin.read(`/incidents/${id}`)).toMatchObject({
      cluster: 'a',
      incident: {
        resolvedAt: expect.any(String),
        evidence: diagnosis().evidence,
      },
      changes: [{ type: 'opened' }, { type: 'resolved' }],
    });
    expect(await plugin.read('/clusters/a/timeline')).toMatchObject({
      incidents: [{ id }],
      activity,
    });
    expect(
      await plugin.read('/clusters/a/timeline?from=2020-01-01&to=2020-01-02'),
    ).toMatchObject({
      incidents: [],
      activity: [],
    });
  });

  it('tells the timeline as it was, with the outages of the API server', async () => {
    plugin = await startPlugin({ clusters: ['a'] });
    const as = (severity, title) => [diagnosis('x', { severity, title })];
    await plugin.report('a', as('warning', 'Slow'));
    await plugin.report('a');
    await plugin.report('a', as('warning', 'Slow again'));
    await plugin.report('a', as('critical', 'Down'));
    const watch = await plugin.watchOf('a');
    const timeline = () => plugin.read('/clusters/a/timeline');
    const fail = error => {
      watch.onReading({ error });
      return eventually(async () =>
        expect((await plugin.cluster('a')).error).toBe(error),
      );
    };
    await fail('Connection refused');
    await fail('No answer');
    const outage = { from: expect.any(String), error: 'Connection refused' };
    expect((await timeline()).outages).toEqual([outage]);
    await plugin.report('a', as('critical', 'Down'));

    const { phases, outages } = await timeline();
    expect(outages).toEqual([{ ...outage, to: expect.any(String) }]);
    expect(
      phases.map(each => [each.began, each.severity, each.title, each.ended]),
    ).toEqual([
      ['changed', 'critical', 'Down', undefined],
      ['reopened', 'warning', 'Slow again', undefined],
      ['opened', 'warning', 'Slow', 'resolved'],
    ]);
    expect(phases.map(each => each.to)).toEqual([
      undefined,
      phases[0].from,
      expect.any(String),
    ]);
    expect(
      await plugin.read('/clusters/a/timeline?to=2026-03-02'),
    ).toMatchObject({
      phases: [{ severity: 'warning', title: 'Slow', from: diagnosis().since }],
      outages: [],
    });
  });

  it('shares out 30 days, or as many as the cluster has history of', async () => {
    plugin = await startPlugin({ clusters: ['a'] });
    await plugin.report('a');
    const daysAgo = days => Date.now() - days * 86_400_000;
    await plugin.db('clusters').update({ added_at: daysAgo(100) });
    await plugin.db('status_spans').insert(
      [
        ['healthy', 40, 15],
        ['critical', 15, 12],
        ['healthy', 6, 0],
      ].map(([status, from, to]) => ({
        cluster: 'a',
        status,
        from_at: daysAgo(from),
        to_at: daysAgo(to),
      })),
    );
    const percentages = async () =>
      Object.values((await plugin.read('/clusters/a/availability')).shares).map(
        each => Math.round(100 * each),
      );
    expect(await percentages()).toEqual([70, 0, 10, 20]);
    await plugin.db('clusters').update({ added_at: daysAgo(12) });
    expect(await percentages()).toEqual([50, 0, 0, 50]);
    plugin.editSettings({ history: { retentionDays: 5 } });
    await eventually(async () =>
      expect(await percentages()).toEqual([100, 0, 0, 0]),
    );
  });

  it('heads a fault of the fleet with what is true of every cluster under it', async () => {
    plugin = await startPlugin({ clusters: ['a', 'b', 'c'] });
    const webhook = (severity, mode) =>
      diagnosis('policy', { severity, title: `Webhook policy fails ${mode}` });
    const pending = (name, signer) =>
      diagnosis(name, {
        check: 'csr-pending',
        runbookId: 'csr-pending',
        severity: 'warning',
        title: `CSR ${name} is not being approved`,
        cause: { kind: 'CertificateSigningRequest', name },
        fingerprints: [`csr-pending|kubernetes.io/${signer}`],
      });
    const down = name =>
      diagnosis(name, {
        check: 'node-not-ready',
        runbookId: 'node-not-ready',
        title: `Node ${name} is NotReady`,
        cause: { kind: 'Node', name },
        fingerprints: [`node-not-ready|/Node//${name}`],
      });
    await plugin.report('a', [
      webhook('critical', 'closed'),
      pending('csr-1', 'serving'),
      pending('csr-2', 'client'),
    ]);
    await plugin.report('b', [
      webhook('warning', 'open'),
      pending('csr-3', 'serving'),
    ]);
    await plugin.report('c', [
      webhook('warning', 'open'),
      down('one'),
      down('two'),
    ]);

    const { faults } = await plugin.read('/fleet/faults');
    const general = async id => (await plugin.read(`/runbooks/${id}`)).title;
    expect(
      Object.fromEntries(
        faults.map(({ severity, title, clusters }) => [
          `${severity} ${title}`,
          clusters.map(each => `${each.name}:${each.incidents.length}`).sort(),
        ]),
      ),
    ).toEqual({
      'critical Webhook policy fails closed': ['a:1'],
      'warning Webhook policy fails open': ['b:1', 'c:1'],
      [`warning ${await general('csr-pending')}: kubernetes.io/serving`]: [
        'a:1',
        'b:1',
      ],
      'warning CSR csr-2 is not being approved': ['a:1'],
      [`critical ${await general('node-not-ready')}`]: ['c:2'],
    });
  });

  it('shows a fault once for the fleet, and operators by cluster', async () => {
    plugin = await startPlugin({ clusters: ['a', 'b', 'c'] });
    const onNode = name =>
      diagnosis(name, {
        check: 'node-not-ready',
        cause: { kind: 'Node', name },
      });
    await plugin.report('a', [onNode('one'), diagnosis('scheduler')]);
    await plugin.report('b', [onNode('two')], { version: '2.0.0' });
    await plugin.report('c', [diagnosis('approver')]);
    const { faults } = await plugin.read('/fleet/faults');
    expect(
      faults.map(each => each.clusters.map(({ name }) => name).join()).sort(),
    ).toEqual(['a', 'a,b', 'c']);
    const { operators } = await plugin.read('/fleet/operators');
    expect(operators[0].installs.map(each => each.version)).toEqual([
      '1.0.0',
      '2.0.0',
      '1.0.0',
    ]);
  });

  it('calls no operator succeeded whose state can no longer be read', async () => {
    plugin = await startPlugin({ clusters: ['a', 'b', 'c'] });
    await plugin.report('a');
    await plugin.report('b', [], { forbidden: ['ClusterServiceVersion'] });
    await plugin.report('c');
    (await plugin.watchOf('c')).onReading({ error: 'No answer' });
    await eventually(async () => {
      const [{ installs }] = (await plugin.read('/fleet/operators')).operators;
      expect(installs.map(each => each.state)).toEqual([
        'Succeeded',
        'Unknown',
        'Unknown',
      ]);
    });
    expect((await plugin.read('/fleet/operators')).unreadable).toEqual([
      { cluster: 'b', reason: expect.stringContaining('cannot be read') },
      { cluster: 'c', reason: 'No answer' },
    ]);
  });

  it('takes any ISO time and unknown parameters, and answers HEAD as GET', async () => {
    plugin = await startPlugin({ clusters: ['a'] });
    await plugin.report('a');
    const url = `http://127.0.0.1:${plugin.port}/api/cluster-health`;
    for (const [path, status] of [
      ['/clusters?_=1&empty=&a[b]=c&x=a:b/c', 200],
      ['/clusters/a/?view=summary', 200],
      ['/clusters/a/timeline?from=2026-02-01&to=2026-02-01T24:00Z', 200],
      ['/clusters/a/timeline?from=2026-02-01T10:00%2B02:00', 200],
      ['/runbooks/csr-denied?incident=&value.name=a:b/c&other=1', 200],
      ['/openapi.json', 200],
      ['/incidents?limit=5', 200],
      ['/incidents?limit=1001', 400],
      ['/incidents?search=a&search=b', 400],
      ['/clusters?view=full', 400],
    ]) {
      for (const method of ['GET', 'HEAD']) {
        const answer = await fetch(url + path, { method });
        expect([method, path, answer.status]).toEqual([method, path, status]);
      }
    }
  });

  it('answers a wrong request with its cause', async () => {
    plugin = await startPlugin({ clusters: ['a'] });
    for (const [path, status, message] of [
      ['/clusters/b', 404, "no cluster named 'b'"],
      ['/clusters?view=full', 400, "'view'"],
      ['/clusters?view=summary&view=summary', 400, "'view'"],
      ['/clusters/%E0', 400, 'decode'],
      ['/clusters/a%00', 400, 'NUL'],
      ['/clusters/a/timeline?from=yesterday', 400, "'from'"],
      ['/clusters/a/timeline?from=2026-02-02&to=2026-02-01', 400, "'from'"],
      ['/clusters/a/timeline?to=2026-02-01T10:00:00', 400, 'a time such as'],
      ['/clusters/b/timeline?to=2026-02-01T10:00:00Z&_=1', 404, 'no cluster'],
      ['/runbooks/x?value.a=1&value.a=2', 400, "'value.a' must be given once"],
      ['/clusters/a/objects?limit=1001', 400, "'limit' must be <= 1000"],
      ['/clusters/a/objects?sort=size', 400, 'name, namespace'],
      ['/incidents?offset=-1', 400, "'offset'"],
      ['/incidents?search=a&search=b', 400, "'search' must be given once"],
      ['/incidents/none', 404, 'no incident'],
      ['/runbooks/..%2F..%2Fpackage', 404, 'no runbook'],
    ]) {
      const response = await plugin.call('get', path);
      expect([path, response.status, response.body.error.message]).toEqual([
        path,
        status,
        expect.stringContaining(message),
      ]);
    }
  });
});

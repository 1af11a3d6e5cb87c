import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { HttpResponse } from 'msw';
import {
  brokenSummary,
  caveats,
  clusterSummary,
  incidentSummary,
} from '../../__testUtils__/fixtures';
import { mockBackend, refusal } from '../../__testUtils__/mockBackend';
import { openPage, region } from '../../__testUtils__/renderInPortal';

const backend = mockBackend();
const serve = (...clusters) =>
  backend.on('GET /clusters', ({ url }) => ({
    clusters: clusters.filter(each =>
      each.name.includes(url.searchParams.get('search') ?? ''),
    ),
  }));
const cards = () =>
  [...document.querySelectorAll('section h3')].map(
    heading => heading.textContent,
  );

describe('the fleet page', () => {
  it('puts the worst first, and an unknown cluster before a healthy one', async () => {
    serve(
      clusterSummary('a-10'),
      clusterSummary('a-2'),
      clusterSummary('b', { status: 'unknown' }),
      clusterSummary('c', { status: 'warning' }),
      brokenSummary('d'),
    );
    await openPage('');
    await waitFor(() =>
      expect(cards()).toEqual(['d', 'c', 'b', 'a-2', 'a-10']),
    );
  });

  it('says so when the database is in memory', async () => {
    const clusters = [clusterSummary('a')];
    backend.on('GET /clusters', { clusters });
    const portal = await openPage('');
    await region('a');
    expect(screen.queryByText('The database is in memory')).toBeNull();
    backend.on('GET /clusters', { clusters, inMemory: true });
    await portal.signal();
    expect(await screen.findByText('The database is in memory')).toBeVisible();
  });

  it('gives the command for old ClusterRoles once, and only for those', async () => {
    const gap = { subject: 'Storage', reason: 'Forbidden.' };
    const unchecked = [{ ...gap, outdatedRole: true }];
    serve(
      clusterSummary('a', { unchecked }),
      clusterSummary('b', { unchecked }),
      clusterSummary('c', { unchecked: [gap] }),
    );
    await openPage('');
    const command = await screen.findByText(/kubectl apply/);
    expect(command.closest('[role=status]')).toHaveTextContent(
      /2 clusters need.* on a, b is not/,
    );
  });

  it('gives each of many subjects a row, trouble first', async () => {
    const subjects = 'leases nodes dns network storage ingress gitops'
      .split(' ')
      .map(subject => ({ subject, status: 'healthy', text: 'Fine' }));
    Object.assign(subjects[5], { status: 'critical', text: '1 incident' });
    subjects[4].status = 'unknown';
    serve(clusterSummary('prod', { subjects }));
    await openPage('');
    const rows = (await region('prod')).getAllByRole('listitem');
    expect(rows.map(each => each.textContent)).toEqual([
      'CriticalIngress 1 incident',
      'HealthyLeases Fine',
      'UnknownStorage Fine',
      'HealthyNodes Fine',
      'HealthyDNS Fine',
      'HealthyPod network Fine',
      'HealthyGitOps Fine',
    ]);
  });

  it('says on its card that a cluster is silenced', async () => {
    const silenced = { silenceId: 's1', until: '2040-06-01T12:00:00Z' };
    serve(clusterSummary('quiet', { silenced }), clusterSummary('other'));
    await openPage('');
    expect((await region('quiet')).getByTitle(/until.*2040/)).toHaveTextContent(
      'Silenced',
    );
    expect((await region('other')).queryByText('Silenced')).toBeNull();
  });

  it('shows on a card the caveats, the top incident, its runbook and the last day', async () => {
    serve(
      brokenSummary('eks:prod/1', {
        partial: true,
        example: true,
        incidentCounts: { critical: 1, warning: 1, info: 1 },
        last24Hours: `${'-'.repeat(8)}${'h'.repeat(39)}c`,
      }),
    );
    await openPage('');
    const card = await region('eks:prod/1');
    expect(card.getByText('Partial')).toBeVisible();
    expect(card.getByText('Example')).toBeVisible();
    expect(card.getByText('2 more incidents')).toBeVisible();
    expect(card.getByText('12 minutes ago').title).toMatch(/\d\d:\d\d:\d\d/);
    expect(card.getByText('eks:prod/1')).toHaveAttribute(
      'href',
      '/cluster-health/clusters/eks%3Aprod%2F1',
    );
    expect(card.getByText('Runbook')).toHaveAttribute(
      'href',
      '/cluster-health/runbooks/node-not-ready?incident=inc-1',
    );
    expect(
      card.getByLabelText(
        'Last 24 hours: critical for 30 minutes, healthy for 20 hours, not observed for 4 hours',
      ),
    ).toBeVisible();
  });

  it.each(['', '?view=table'])(
    'shows what is watched and unchecked beside "Healthy", and such a cluster first (%s)',
    async query => {
      serve(
        clusterSummary('a', { watching: [] }),
        clusterSummary('b', caveats),
      );
      await openPage(query);
      await screen.findByText('Watching');
      const [b, a] = document.querySelectorAll(query ? 'tbody tr' : 'section');
      expect(b).toHaveTextContent(
        /Healthy Watching Unchecked.*Not yet an incident: CSV etcd.v1 failed.*Not checked: cert-manager/,
      );
      expect(a).not.toHaveTextContent(/Watching|Unchecked|Not /);
    },
  );

  it('draws a line for every subject that the backend sends', async () => {
    const cluster = brokenSummary('a');
    cluster.subjects.push({
      subject: 'apiServer',
      status: 'critical',
      text: '1 incident',
    });
    serve(cluster);
    await openPage('');
    expect((await region('a')).getAllByRole('listitem')[0]).toHaveTextContent(
      'CriticalAPI server 1 incident',
    );
  });

  it('lists a cluster that had a warning and went dark among the unreachable', async () => {
    serve(
      clusterSummary('dark', { status: 'warning', stale: true }),
      clusterSummary('gone', { status: 'unknown', stale: true }),
      clusterSummary('seen', { status: 'warning' }),
    );
    await openPage('');
    fireEvent.click(await screen.findByText('Unreachable or stale'));
    expect(cards()).toEqual(['dark', 'gone']);
  });

  it('links a card to its console, if that is a web address', async () => {
    serve(
      clusterSummary('a', { consoleUrl: 'https://console.example.com/' }),
      clusterSummary('b', { consoleUrl: 'file:///console' }),
      clusterSummary('c'),
    );
    await openPage('');
    expect(
      (await region('a')).getByRole('link', { name: /^Console/ }),
    ).toHaveAttribute('href', 'https://console.example.com/');
    expect(screen.getAllByText('Console')).toHaveLength(1);
  });

  it('takes its filters from the URL and keeps them there', async () => {
    const owner = 'group:default/red';
    serve(
      brokenSummary('a', { owner, environment: 'prod' }),
      clusterSummary('b', { owner, environment: 'prod' }),
      clusterSummary('c', { owner, environment: 'test' }),
      clusterSummary('d', { environment: 'prod' }),
    );
    const portal = await openPage(`?owner=${owner}`);
    await waitFor(() => expect(cards()).toEqual(['a', 'b', 'c']));

    fireEvent.change(screen.getByLabelText('Environment'), {
      target: { value: 'prod' },
    });
    expect(cards()).toEqual(['a', 'b']);
    fireEvent.click(screen.getByRole('button', { name: '1 Healthy' }));
    expect(cards()).toEqual(['b']);
    fireEvent.change(screen.getByLabelText('Search clusters'), {
      target: { value: 'WORKER-1' },
    });
    expect(await screen.findByText('No cluster matches')).toBeVisible();
    expect(
      Object.fromEntries(new URLSearchParams(portal.location.search)),
    ).toEqual({ owner, environment: 'prod', status: 'healthy', q: 'WORKER-1' });

    fireEvent.click(screen.getByText('Clear filters'));
    expect(cards()).toEqual(['a', 'b', 'c', 'd']);
    expect(screen.getByLabelText('Search clusters')).toHaveValue('');
  });

  it('has the backend search, which knows incidents that no card shows, and follows its answer', async () => {
    const clusters = [brokenSummary('a'), brokenSummary('b')];
    let withWebhook = [clusters[1]];
    backend.on('GET /clusters', ({ url }) => ({
      clusters:
        url.searchParams.get('search') === 'webhook' ? withWebhook : clusters,
    }));
    const portal = await openPage('?q=webhook');
    await waitFor(() => expect(cards()).toEqual(['b']));
    withWebhook = [clusters[0]];
    await portal.signal();
    await waitFor(() => expect(cards()).toEqual(['a']));
  });

  it('pages the table, and shows the last page for one beyond it', async () => {
    serve(
      ...Array.from({ length: 52 }, (_, index) => clusterSummary(`c-${index}`)),
    );
    await openPage('?view=table&page=9');
    expect(await screen.findByText('51–52 of 52')).toBeVisible();
    expect(
      screen.getAllByRole('rowheader').map(cell => cell.textContent),
    ).toEqual(['c-50', 'c-51']);
  });

  it('shows nothing as healthy while the backend does not answer', async () => {
    const clusters = [clusterSummary('fine'), brokenSummary('broken')];
    serve(...clusters);
    const portal = await openPage('');
    const fine = await region('fine');
    expect(fine.getAllByText('Healthy')).toHaveLength(5);

    backend.on('GET /clusters', () => HttpResponse.error());
    await portal.signal();
    expect(await screen.findByText('This page is not current')).toBeVisible();
    expect(fine.queryByText('Healthy')).toBeNull();
    expect(fine.getByText('Stale')).toBeVisible();
    expect(screen.getByText('Node worker-1 is down')).toBeVisible();

    serve(...clusters);
    fireEvent.click(screen.getByText('Try again'));
    expect(await fine.findAllByText('Healthy')).toHaveLength(5);
  });

  it.each([
    [
      'no clusters',
      () => ({ clusters: [] }),
      /kubernetes.clusterLocatorMethods/,
    ],
    ['no permission', () => refusal(403), /cluster-health.summary.read/],
    ['no backend plugin', () => refusal(404), /backend plugin is installed/],
    ['no answer', () => HttpResponse.error(), /whether its backend is running/],
  ])('says what to do about %s', async (_, answer, advice) => {
    backend.on('GET /clusters', answer);
    await openPage('');
    expect(await screen.findByText(advice)).toBeVisible();
  });

  it.each([
    ['https://wiki.example.com/nodes', 'https://wiki.example.com/nodes'],
    // eslint-disable-next-line no-script-url
    ['javascript:alert(1)', '/cluster-health/runbooks/r?incident=inc-1'],
    ['data:text/html,x', '/cluster-health/runbooks/r?incident=inc-1'],
  ])('links a runbook at %s to %s', async (url, href) => {
    serve(
      brokenSummary('a', {
        incidents: [incidentSummary({ runbook: { id: 'r', url } })],
      }),
    );
    await openPage('');
    expect(await screen.findByText('Runbook')).toHaveAttribute('href', href);
  });
});

describe('the views across the fleet', () => {
  const on = (name, overrides = {}) => {
    const each = incidentSummary({ id: `on-${name}`, ...overrides });
    return { name, incidentId: each.id, since: each.since, incidents: [each] };
  };

  it('gives each incident its own title under a general heading', async () => {
    const fault = incidentSummary({ title: 'A node is down' });
    const [first, second] = ['one', 'two'].map(id =>
      on('a', { id, title: `Node ${id} is down` }),
    );
    const clusters = [
      { ...first, incidents: [...first.incidents, ...second.incidents] },
    ];
    backend.on('GET /fleet/faults', { faults: [{ ...fault, clusters }] });
    await openPage('/faults');
    const panel = await region(fault.title);
    for (const text of ['1 cluster', 'Node one is down', 'Node two is down'])
      expect(panel.getByText(text)).toBeVisible();
  });

  it('finds an operator by its version, and names the clusters that it lacks', async () => {
    const installs = ['a', 'b'].map((cluster, index) => ({
      cluster,
      namespace: 'ops',
      version: `2.${index}.0`,
      state: 'Succeeded',
    }));
    backend.on('GET /fleet/operators', {
      clusters: ['a', 'b', 'c'],
      operators: [{ operator: 'etcd', installs }],
      unreadable: [{ cluster: 'c', reason: 'No answer' }],
    });
    await openPage('/operators?operator=etcd+2.1');
    expect(await screen.findByRole('listitem')).toHaveTextContent(
      'c: No answer',
    );
    expect(
      screen.getAllByRole('rowheader').map(each => each.firstChild.textContent),
    ).toEqual(['b']);
  });

  it('shows a fault once, with a link to it on each cluster', async () => {
    const { since, ...fault } = incidentSummary();
    const clusters = ['a', 'b'].map(name => on(name));
    backend.on('GET /fleet/faults', { faults: [{ ...fault, clusters }] });
    await openPage('/faults');
    const panel = await region(fault.title);
    expect(panel.getByText('2 clusters')).toBeVisible();
    expect(panel.getByText('b')).toHaveAttribute(
      'href',
      '/cluster-health/incidents/on-b',
    );
    expect(panel.getByText('Runbook')).toHaveAttribute(
      'href',
      '/cluster-health/runbooks/node-not-ready',
    );
  });

  it('marks the clusters on which a fault is acknowledged or silenced', async () => {
    const { since, ...fault } = incidentSummary();
    const muting = { by: 'user:default/guest', comment: 'Known', at: since };
    const clusters = Object.entries({
      a: { acknowledged: muting },
      b: { silenced: { ...muting, silenceId: 'one' } },
      c: {},
    }).map(([name, marks]) => on(name, marks));
    backend.on('GET /fleet/faults', { faults: [{ ...fault, clusters }] });
    await openPage('/faults');
    const panel = await region(fault.title);
    const clusterWith = mark =>
      clusters
        .filter(({ name }) =>
          within(panel.getByText(name).parentElement).queryByText(mark),
        )
        .map(({ name }) => name);
    expect(clusterWith('Acknowledged')).toEqual(['a']);
    expect(clusterWith('Silenced')).toEqual(['b']);
  });

  it("marks a fault's clusters that are stale, partial or not known to be current", async () => {
    const { since, ...fault } = incidentSummary();
    const names = ['a', 'b', 'c', 'd'];
    const clusters = names.map(name => on(name));
    const marked = () =>
      names.map(name => screen.getByText(name).parentElement.textContent);
    serve(
      brokenSummary('a', { stale: true }),
      brokenSummary('b', { partial: true }),
      brokenSummary('c'),
    );
    backend.on('GET /fleet/faults', { faults: [{ ...fault, clusters }] });
    const portal = await openPage('/faults');
    await screen.findByText('Partial');
    expect(marked()).toEqual(['a Stale', 'b Partial', 'c', 'd Stale']);

    backend.on('GET /clusters', () => HttpResponse.error());
    await portal.signal();
    await waitFor(() =>
      expect(marked()).toEqual([
        'a Stale',
        'b Stale Partial',
        'c Stale',
        'd Stale',
      ]),
    );
  });

  it('shows operators by cluster, trouble first, and marks a stale cluster', async () => {
    const install = (cluster, version, state = 'Succeeded') => ({
      cluster,
      namespace: 'ops',
      version,
      state,
    });
    serve(clusterSummary('a', { stale: true }), clusterSummary('b'));
    backend.on('GET /fleet/operators', {
      clusters: ['a', 'b'],
      operators: [
        { operator: 'argo', installs: [install('a', '1.0')] },
        {
          operator: 'etcd',
          installs: [install('a', '2.0'), install('b', '2.1', 'Failed')],
        },
      ],
    });
    await openPage('/operators');
    await screen.findByText('Stale');
    const cells = screen
      .getAllByRole('row')
      .map(row => [...row.children].map(cell => cell.textContent.trim()));
    expect(cells).toEqual([
      ['Cluster', 'etcd', 'argo'],
      ['b', 'Failed 2.1', '–'],
      ['a Stale', 'Succeeded 2.0', 'Succeeded 1.0'],
    ]);
  });
});

import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import {
  brokenSummary,
  caveats,
  clusterHealth,
  clusterObjects,
  incident,
  incidentSummary,
  minutesAgo,
  timeline,
} from '../../__testUtils__/fixtures';
import { mockBackend, refusal } from '../../__testUtils__/mockBackend';
import { openPage, region } from '../../__testUtils__/renderInPortal';

const backend = mockBackend();

beforeEach(() => {
  backend.on('GET /clusters/:name', clusterHealth('prod'));
  backend.on('GET /clusters/:name/objects', clusterObjects());
  backend.on('GET /clusters/:name/timeline', timeline());
  backend.on('GET /clusters/:name/availability', {
    from: minutesAgo(30 * 1440),
    to: minutesAgo(0),
    shares: { healthy: 0.99999, warning: 0, critical: 0, unobserved: 0.00001 },
  });
});

describe('the cluster page', () => {
  it("looks up one namespace among tenants' summarised troubles", async () => {
    backend.on(
      'GET /clusters/:name',
      clusterHealth('prod', {
        incidents: [incident({ check: 'tenant-troubles' })],
      }),
    );
    backend.on('GET /clusters/prod/namespaces/shop', {
      total: 3,
      troubles: [
        {
          title: 'Pod shop/web is crash-looping',
          explanation: 'It keeps exiting.',
          since: minutesAgo(30),
          runbook: { id: 'pod-crashing', url: '' },
          runbookValues: {},
        },
      ],
    });
    await openPage('/clusters/prod');
    const panel = await region('Troubles by namespace');
    fireEvent.change(panel.getByLabelText('Namespace'), {
      target: { value: 'shop' },
    });
    expect(
      await panel.findByText('Pod shop/web is crash-looping'),
    ).toBeVisible();
    expect(panel.getByRole('status')).toHaveTextContent('1 of 3');
  });

  it('explains an incident, with its chain and its evidence', async () => {
    const requests = backend.on('GET /clusters/:name', clusterHealth('a:b/c'));
    await openPage('/clusters/a%3Ab%2Fc');
    const panel = await region('Node worker-1 is down');
    expect(requests[0].url.pathname).toMatch(/\/clusters\/a%3Ab%2Fc$/);
    expect(panel.getByText('The kubelet stopped reporting.')).toBeVisible();
    expect(panel.getByLabelText('Effects of policy')).toHaveTextContent(
      'operators/etcd.v1',
    );
    expect(panel.getByLabelText('Evidence')).toHaveTextContent(
      'Ready is Unknown',
    );
  });

  it("keeps an expired lease's age running, and gives a held one no age that is not known", async () => {
    const lease = {
      namespace: 'kube-system',
      durationSeconds: 20,
      renewedAt: minutesAgo(30),
    };
    const rows = ['Expired', 'Held'].map(state => ({
      ...lease,
      name: state.toLowerCase(),
      state,
    }));
    backend.on(
      'GET /clusters/:name/objects',
      clusterObjects({ asOf: minutesAgo(29), leases: { rows, total: 2 } }),
    );
    await openPage('/clusters/prod');
    expect(
      await screen.findByText('30 minutes old, good for 20 seconds'),
    ).toBeVisible();
    expect(screen.getByText('Within the last 20 seconds')).toBeVisible();
  });

  it.each([
    ['on a stale cluster', true, 20],
    ['without a duration', false, undefined],
  ])(
    "takes a held lease's stored renewal for no more than a bound, %s",
    async (_, stale, durationSeconds) => {
      const lease = {
        namespace: 'kube-system',
        name: 'held',
        state: 'Held',
        durationSeconds,
        renewedAt: minutesAgo(30),
      };
      backend.on('GET /clusters/:name', clusterHealth('prod', { stale }));
      backend.on(
        'GET /clusters/:name/objects',
        clusterObjects({ leases: { rows: [lease], total: 1 } }),
      );
      await openPage('/clusters/prod');
      expect((await screen.findByText('held')).closest('tr')).toHaveTextContent(
        '30 minutes ago or later',
      );
    },
  );

  it('has the server search, sort and page a table, and opens a long message', async () => {
    const message = `${'Very long. '.repeat(40)}The end`;
    const event = {
      name: 'e',
      object: { kind: 'Pod', name: 'p' },
      reason: 'BackOff',
      message,
      count: 1,
    };
    const requests = backend.on(
      'GET /clusters/:name/objects',
      clusterObjects({ events: { rows: [event], total: 31, outOf: 900 } }),
    );
    const asked = () =>
      requests.findLast(({ url }) => url.search.includes('=events')).url.search;
    await openPage('/clusters/prod?q=pod&events.sort=-count&events.page=4');
    expect(await screen.findByText('31 of 900 found')).toBeVisible();
    expect(asked()).toBe(
      '?table=events&search=pod&sort=count&order=desc&offset=30&limit=10',
    );
    expect(screen.queryByText(/The end/)).toBeNull();
    fireEvent.click(screen.getByText('Show all'));
    expect(screen.getByText(/The end/)).toBeVisible();

    fireEvent.change(screen.getByLabelText('Search objects'), {
      target: { value: 'other' },
    });
    await waitFor(() =>
      expect(asked()).toBe(
        '?table=events&search=other&sort=count&order=desc&limit=10',
      ),
    );
  });

  it('rounds no time that was not observed away', async () => {
    await openPage('/clusters/prod');
    expect(await screen.findByText('Healthy 99.99%')).toBeVisible();
    expect(screen.getByText('Not observed 0.01%')).toBeVisible();
    expect(screen.getByText('Over the last 30 days')).toBeVisible();
  });

  it('lists an incident as it was at each time, and what changed just before below it', async () => {
    const upgrade = { at: minutesAgo(13), text: 'An upgrade began' };
    backend.on(
      'GET /clusters/:name',
      clusterHealth('prod', { activity: [upgrade] }),
    );
    backend.on(
      'GET /clusters/:name/timeline',
      timeline({
        incidents: [
          incidentSummary({ title: 'Past fault', resolvedAt: minutesAgo(2) }),
        ],
        phases: [
          {
            incidentId: 'inc-1',
            severity: 'critical',
            title: 'Past fault',
            began: 'changed',
            from: minutesAgo(8),
            to: minutesAgo(2),
            ended: 'resolved',
          },
          {
            incidentId: 'inc-1',
            severity: 'warning',
            title: 'First sign',
            began: 'opened',
            from: minutesAgo(12),
            to: minutesAgo(8),
          },
        ],
        outages: [
          { from: minutesAgo(100), to: minutesAgo(70), error: 'No answer' },
        ],
        activity: [upgrade],
        unobserved: [{ from: minutesAgo(100), to: minutesAgo(70) }],
      }),
    );
    await openPage('/clusters/prod');
    await screen.findByText(/For 30 minutes of this period/);
    const items = (await region('Timeline')).getAllByRole('listitem');
    expect(items.map(item => item.lastChild.textContent)).toEqual([
      'Resolved Past fault',
      'Critical Changed Past fault',
      'Warning First sign',
      'An upgrade began',
      'The API server could be read again, after 30 minutes.',
      'Could not be read No answer',
    ]);
  });

  it('says what could not be read, and why', async () => {
    const coverage = [
      { kind: 'Lease', state: 'forbidden', detail: 'Grant list on leases' },
    ];
    backend.on(
      'GET /clusters/:name',
      clusterHealth('prod', { partial: true, coverage }),
    );
    await openPage('/clusters/prod');
    expect(await screen.findByText(/1 kind was not read/)).toBeVisible();
    expect(
      within(screen.getByText('Grant list on leases').parentElement).getByText(
        'Forbidden',
      ),
    ).toBeVisible();
  });

  it('names the group of a kind whose name another has too', async () => {
    const coverage = [
      { kind: 'Lease', group: 'coordination.k8s.io', state: 'read' },
      { kind: 'Node', state: 'read' },
      { kind: 'Node', group: 'longhorn.io', state: 'read' },
    ];
    backend.on('GET /clusters/:name', clusterHealth('prod', { coverage }));
    await openPage('/clusters/prod');
    expect(
      await screen.findByText('Lease, Node, Node.longhorn.io'),
    ).toBeVisible();
  });

  it('lists what is watched, and what was not checked and why', async () => {
    backend.on('GET /clusters/:name', clusterHealth('prod', caveats));
    await openPage('/clusters/prod');
    const header = await region('prod');
    expect(header.getByLabelText('Not yet an incident')).toHaveTextContent(
      'CSV etcd.v1 failed (began 3 hours ago)',
    );
    expect(header.getByLabelText('Not checked')).toHaveTextContent(
      'cert-manager: Grant list on issuers.',
    );
  });

  it('shows a reader of summaries the titles, and what to ask for', async () => {
    const objects = backend.on('GET /clusters/:name/objects', () =>
      refusal(403),
    );
    backend.on('GET /clusters/:name', ({ url }) =>
      url.search ? brokenSummary('prod') : refusal(403),
    );
    await openPage('/clusters/prod');
    expect(
      (await region('Node worker-1 is down')).getByText('Runbook'),
    ).toBeVisible();
    expect(screen.getByText(/cluster-health.details.read/)).toBeVisible();
    expect(screen.queryByRole('alert')).toBeNull();
    expect(objects).toEqual([]);
  });

  it('keeps markup, script links and placeholders from a cluster as text', async () => {
    const odd = '<img src=x> [x](javascript:x) {{time}} $t(title)';
    backend.on(
      'GET /clusters/:name',
      clusterHealth('prod', {
        environment: odd,
        // eslint-disable-next-line no-script-url
        consoleUrl: 'javascript:alert(1)',
        incidents: [
          incident({ title: odd, explanation: odd, evidence: [{ text: odd }] }),
        ],
      }),
    );
    await openPage('/clusters/prod');
    expect(await screen.findAllByText(odd)).toHaveLength(3);
    expect(screen.getByText(`Environment: ${odd}`)).toBeVisible();
    expect(document.querySelector('img, a[href^="javascript"]')).toBeNull();
    expect(screen.queryByText('Console')).toBeNull();
  });

  it('links to the console', async () => {
    backend.on(
      'GET /clusters/:name',
      clusterHealth('prod', { consoleUrl: 'https://console.example.com/' }),
    );
    await openPage('/clusters/prod');
    expect(await screen.findByText('Console')).toHaveAttribute(
      'href',
      'https://console.example.com/',
    );
  });
});

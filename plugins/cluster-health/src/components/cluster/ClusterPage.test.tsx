import { screen, within } from '@testing-library/react';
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
});

describe('the cluster page', () => {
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

  it("measures a lease's age at the time of the table, not of the browser", async () => {
    const lease = {
      namespace: 'kube-system',
      name: 'scheduler',
      state: 'Held',
      durationSeconds: 20,
      renewedAt: '2020-01-01T00:00:05Z',
    };
    backend.on(
      'GET /clusters/:name/objects',
      clusterObjects({
        asOf: '2020-01-01T00:00:10Z',
        leases: { rows: [lease], total: 300 },
      }),
    );
    await openPage('/clusters/prod');
    const bar = (await screen.findByText('5 seconds old, good for 20 seconds'))
      .parentElement;
    expect(bar).toHaveAttribute('aria-valuenow', '25');
    expect(screen.getByText(/1 of 300/)).toBeVisible();
  });

  it('lists what changed just before an incident below it', async () => {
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
        activity: [upgrade],
        unobserved: [{ from: minutesAgo(100), to: minutesAgo(70) }],
      }),
    );
    await openPage('/clusters/prod');
    await screen.findByText(/For 30 minutes of this period/);
    const items = (await region('Timeline')).getAllByRole('listitem');
    expect(items.map(item => item.lastChild.textContent)).toEqual([
      'Resolved Past fault',
      'Critical Past fault',
      'An upgrade began',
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

import { EntityProvider } from '@backstage/plugin-catalog-react';
import { screen } from '@testing-library/react';
import { HttpResponse } from 'msw';
import {
  brokenSummary,
  caveats,
  clusterHealth,
  clusterSummary,
  incidentSummary,
  minutesAgo,
} from '../../__testUtils__/fixtures';
import { mockBackend } from '../../__testUtils__/mockBackend';
import { region, renderInPortal } from '../../__testUtils__/renderInPortal';
import { EntityContent } from './EntityContent';

const backend = mockBackend();
const ROUTE = 'GET /entities/Component/default/shop';

function openTab(clusters, incidents = [], relation = 'runs-on', rest = {}) {
  backend.on(ROUTE, {
    clusters: clusters.map(cluster => ({ cluster, relation })),
    incidents,
    ...rest,
  });
  return renderInPortal(
    <EntityProvider entity={{ kind: 'Component', metadata: { name: 'shop' } }}>
      <EntityContent />
    </EntityProvider>,
  );
}

describe("an entity's Health tab", () => {
  it('says which incident affects the entity, why, and whom to ask', async () => {
    await openTab(
      [brokenSummary('prod', { owner: 'group:default/platform' })],
      [
        {
          cluster: 'prod',
          incident: incidentSummary(),
          why: 'It runs on that node.',
        },
      ],
    );
    const panel = await region('Node worker-1 is down');
    expect(screen.getByText('A platform incident affects this')).toBeVisible();
    expect(panel.getByText('It runs on that node.')).toBeVisible();
    expect(panel.getByText(/looked after by/)).toHaveTextContent('platform');
  });

  it("lists its namespace's own troubles under their summary", async () => {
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
    await openTab(
      [clusterSummary('prod')],
      [
        {
          cluster: 'prod',
          incident: incidentSummary({ severity: 'info' }),
          why: '',
          namespaces: ['shop'],
        },
      ],
    );
    expect(await screen.findByText('It keeps exiting.')).toBeVisible();
  });

  it('gives the all-clear only while the backend answers', async () => {
    const portal = await openTab([clusterSummary('prod')]);
    expect(
      await screen.findByText('No platform incident affects this'),
    ).toBeVisible();
    backend.on(ROUTE, () => HttpResponse.error());
    await portal.signal();
    expect(await screen.findByText(/It is not known whether/)).toBeVisible();
  });

  it('gives no all-clear for a cluster that is stale', async () => {
    await openTab([brokenSummary('prod', { stale: true })]);
    expect(await screen.findByText(/It is not known whether/)).toBeVisible();
  });

  it.each([
    [{ partial: true }, {}, /is known to affect.*a fault could be missed/],
    [
      { unchecked: [{ subject: 'Storage', reason: 'Forbidden.' }] },
      {},
      /is known to affect.*not looked at.*Storage/,
    ],
    [{}, { unmatched: ['prdo'] }, /not known whether.*the cluster prdo/],
    [
      {},
      { possible: [{ cluster: 'prod', incident: incidentSummary(), why: '' }] },
      /incident may affect this/,
    ],
  ])('gives no all-clear with %j %j', async (cluster, rest, words) => {
    await openTab([clusterSummary('prod', cluster)], [], 'runs-on', rest);
    const verdict = await screen.findByRole('status');
    expect(verdict).toHaveTextContent(words);
    expect(verdict).not.toHaveTextContent('its own logs');
  });

  it('names the only cluster that it asks for, when that matches none', async () => {
    await openTab([], [], 'runs-on', { unmatched: ['prdo'] });
    expect(await screen.findByText(/names the cluster prdo/)).toBeVisible();
  });

  it('does not send its owner to their own logs while a fault is watched', async () => {
    await openTab([clusterSummary('prod', caveats)]);
    const verdict = await screen.findByRole('status');
    expect(verdict).toHaveTextContent(/being watched.*was not looked at/);
    expect(verdict).not.toHaveTextContent('its own logs');
  });

  it('says that an incident on a stale cluster is the last known', async () => {
    await openTab(
      [brokenSummary('prod', { stale: true })],
      [{ cluster: 'prod', incident: incidentSummary(), why: '' }],
    );
    expect(
      await screen.findByText(/incidents are the last known/),
    ).toBeVisible();
  });

  it('says how to link a cluster', async () => {
    await openTab([]);
    expect(
      await screen.findByText(/cluster-health.io\/clusters: my-cluster/),
    ).toBeVisible();
  });

  it("shows the cluster that it stands for, with the entity's own runbook", async () => {
    const runbook = {
      id: 'node-not-ready',
      url: 'https://wiki.example.com/ours',
    };
    backend.on('GET /clusters/prod', clusterHealth('prod'));
    await openTab(
      [brokenSummary('prod')],
      [{ cluster: 'prod', incident: incidentSummary({ runbook }), why: '' }],
      'self',
    );
    expect(
      await screen.findByText('The kubelet stopped reporting.'),
    ).toBeVisible();
    expect(screen.getByText('Runbook')).toHaveAttribute('href', runbook.url);
  });
});

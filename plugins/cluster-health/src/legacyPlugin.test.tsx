import { EntityProvider } from '@backstage/plugin-catalog-react';
import { screen } from '@testing-library/react';
import { Route, Routes } from 'react-router-dom';
import { brokenSummary } from './__testUtils__/fixtures';
import { mockBackend } from './__testUtils__/mockBackend';
import { region, renderInPortal } from './__testUtils__/renderInPortal';
import { ClusterHealthPage, EntityClusterHealthCard } from './legacyPlugin';

const backend = mockBackend();

describe('the legacy frontend system', () => {
  it('loads the page, under a header of its own', async () => {
    backend.on('GET /clusters', { clusters: [brokenSummary('prod')] });
    const Page = () => (
      <Routes>
        <Route path="/cluster-health/*" element={<ClusterHealthPage />} />
      </Routes>
    );
    await renderInPortal(<Page />, { path: '/cluster-health' });
    expect(
      (await region('prod')).getByText('Node worker-1 is down'),
    ).toBeVisible();
    expect(screen.getByRole('heading', { level: 1 })).toHaveTextContent(
      'Cluster health',
    );
  });

  it("answers in a line on a service's overview", async () => {
    const cluster = brokenSummary('prod');
    backend.on('GET /entities/Component/default/shop', {
      clusters: [{ cluster, relation: 'runs-on' }],
      incidents: [{ cluster: 'prod', incident: cluster.incidents[0], why: '' }],
    });
    await renderInPortal(
      <EntityProvider
        entity={{ kind: 'Component', metadata: { name: 'shop' } }}
      >
        <EntityClusterHealthCard />
      </EntityProvider>,
    );
    const link = await screen.findByText('Node worker-1 is down');
    expect(link.closest('[role=status]')).toHaveTextContent(
      'A platform incident affects this',
    );
  });

  it("loads a cluster entity's card", async () => {
    backend.on('GET /entities/Resource/default/prod', {
      clusters: [{ cluster: brokenSummary('prod'), relation: 'self' }],
      incidents: [],
    });
    await renderInPortal(
      <EntityProvider entity={{ kind: 'Resource', metadata: { name: 'prod' } }}>
        <EntityClusterHealthCard />
      </EntityProvider>,
    );
    expect(
      (await region('prod')).getByText('Node worker-1 is down'),
    ).toBeVisible();
  });
});

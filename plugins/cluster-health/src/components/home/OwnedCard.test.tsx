import { screen, waitFor, within } from '@testing-library/react';
import {
  brokenSummary,
  clusterSummary,
  incidentSummary,
} from '../../__testUtils__/fixtures';
import { mockBackend, refusal } from '../../__testUtils__/mockBackend';
import { renderInPortal } from '../../__testUtils__/renderInPortal';
import { HomePageClusterHealthCard } from '../../legacyPlugin';

const backend = mockBackend();
const open = answer => {
  backend.on('GET /owned', { clusters: [], services: [], ...answer });
  return renderInPortal(<HomePageClusterHealthCard />);
};
const rows = async name =>
  within(await screen.findByRole('list', { name }))
    .getAllByRole('listitem')
    .map(each => each.textContent);

describe("the home page's card", () => {
  it('lists services and the worst clusters, and shows nothing green once it is outdated', async () => {
    const portal = await open({
      clusters: [
        ...[...'abcdef'].map(name => clusterSummary(name)),
        brokenSummary('prod'),
      ],
      services: [
        {
          entityRef: 'component:default/shop',
          impact: 'affected',
          cluster: 'prod',
          incident: incidentSummary(),
        },
        { entityRef: 'component:default/blog', impact: 'unaffected' },
      ],
    });
    expect(await rows('Your services')).toEqual([
      'shopAffectedprod: Node worker-1 is down',
      'blogNot affected',
    ]);
    expect(await rows('Your clusters')).toEqual([
      'prodCriticalNode worker-1 is down',
      ...[...'abcd'].map(name => `${name}Healthy`),
    ]);
    expect(screen.getByText(/and 2 more/)).toBeVisible();

    backend.on('GET /owned', () => refusal(500));
    await portal.signal();
    await waitFor(async () =>
      expect((await rows('Your services'))[1]).toBe('blogNot known'),
    );
    expect(screen.queryByText('Healthy')).toBeNull();
  });

  it('tells owning nothing from a catalog that is down', async () => {
    const portal = await open({ servicesError: 'The catalog did not answer.' });
    expect(await screen.findByText(/did not answer/)).toBeVisible();
    expect(screen.queryByText(/own no monitored/)).toBeNull();

    backend.on('GET /owned', { clusters: [], services: [] });
    await portal.signal();
    expect(await screen.findByText(/own no monitored/)).toBeVisible();
  });
});

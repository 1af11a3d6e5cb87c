import { fireEvent, screen, waitFor } from '@testing-library/react';
import {
  clusterHealth,
  clusterSummary,
  minutesAgo,
  timeline,
} from '../../__testUtils__/fixtures';
import { mockBackend, refusal } from '../../__testUtils__/mockBackend';
import { openPage, region } from '../../__testUtils__/renderInPortal';
import { DAY } from '../../util/durations';
import { percentOnAxis } from './timeAxis';

const backend = mockBackend();
const ready = {
  target: '1.32',
  state: 'ready',
  blockers: [],
  blockerCount: 0,
  unchecked: [],
};
const runbook = {
  id: 'budget',
  url: `${window.location.origin}/cluster-health/runbooks/budget?value.context=b`,
};
const blocked = {
  ...ready,
  state: 'blocked',
  blockers: [
    {
      object: { kind: 'PodDisruptionBudget', namespace: 'shop', name: 'till' },
      message: 'It allows no eviction.',
      runbook,
      runbookValues: { name: 'till' },
    },
  ],
  blockerCount: 3,
  unchecked: ['The metrics were not read.'],
};
const expiry = {
  what: 'A token',
  notAfter: minutesAgo(-3 * 1440),
  overdue: true,
  runbook,
};

it('asks for one page of upgrades, says why a cluster is blocked, and calls none ready once the backend is away', async () => {
  const requests = backend.on('GET /fleet/upgrades', {
    clusters: [
      clusterSummary('a', { upgrade: ready }),
      clusterSummary('b', { upgrade: blocked }),
    ],
    total: 3500,
    counts: { ready: 3000, blocked: 499, unknown: 1 },
  });
  const portal = await openPage('/upgrades?page=2&q=prod');
  const b = await region('b');
  expect(Object.fromEntries(requests[0].url.searchParams)).toEqual({
    search: 'prod',
    offset: '20',
    limit: '20',
    sort: 'state',
  });
  expect(b.getByText('PodDisruptionBudget shop/till')).toBeInTheDocument();
  expect(b.getByText('Runbook')).toHaveAttribute(
    'href',
    '/cluster-health/runbooks/budget?value.name=till&value.context=b',
  );
  expect(b.getByText(/^2 more/)).toBeInTheDocument();
  expect(b.getByText('The metrics were not read.')).toBeInTheDocument();
  const a = await region('a');
  expect(a.getByText('Ready')).toBeInTheDocument();

  backend.on('GET /fleet/upgrades', () => refusal(503));
  await portal.signal();
  await a.findByText('Not known');
  expect(screen.getByText('3001')).toBeInTheDocument();
});

it('lists expiries, and the clusters of which they are not known', async () => {
  backend.on('GET /fleet/expiries', {
    expiries: [{ ...expiry, cluster: 'a' }],
    total: 1,
    unreadable: [{ cluster: 'dark', reason: 'Refused.' }],
  });
  await openPage('/expiries');
  expect(
    await screen.findByRole('list', { name: 'Expiries' }),
  ).toHaveTextContent(/a · A token.*Overdue.*Ends in 3 days/);
  expect(screen.getByText('dark')).toBeInTheDocument();
});

it('puts every time on the axis', () => {
  expect(
    [-5, 0, 1, 4, 30, 365, 40_000].map(days => percentOnAxis(days * DAY)),
  ).toEqual([0, 0, 20, 30, 60, 80, 100]);
});

it('filters the fleet by minor version and by nodes', async () => {
  const cluster = (name, version, up) =>
    clusterSummary(name, {
      facts: { version, nodes: { ready: up, total: 3 } },
    });
  backend.on('GET /clusters', {
    clusters: [
      cluster('a', 'v1.3.1', 2),
      cluster('b', 'v1.31.2', 2),
      cluster('c', 'v1.31.9', 3),
    ],
  });
  await openPage('?version=1.31');
  await screen.findByText('3 of 3 nodes ready');
  fireEvent.change(screen.getByLabelText('Nodes ready'), {
    target: { value: 'short' },
  });
  await waitFor(() =>
    expect(
      screen
        .getAllByText(/nodes ready$/)
        .map(each => each.parentElement.textContent),
    ).toEqual(['v1.31.2 · 2 of 3 nodes ready']),
  );
});

it("shows a cluster's outlook, and like changes as one entry of its timeline", async () => {
  backend.on(
    'GET /clusters/a',
    clusterHealth('a', { outlook: { expiries: [expiry], upgrade: blocked } }),
  );
  const change = {
    at: minutesAgo(50),
    until: minutesAgo(5),
    text: 'kubelet changed from v1 to v2',
    objects: ['n1', 'n2', 'n3', 'n4'].map(name => ({ kind: 'Node', name })),
    objectCount: 500,
    count: 500,
    manager: 'kubelet',
  };
  backend.on(
    'GET /clusters/a/timeline',
    timeline({ platformChanges: [change] }),
  );
  await openPage('/clusters/a');
  expect(
    (await region('Upgrade to 1.32')).getByText('3 blockers'),
  ).toBeInTheDocument();
  expect(screen.getByText('A token')).toBeInTheDocument();
  expect(
    (await screen.findByText('Node n1, n2, n3 and 497 more:')).parentElement,
  ).toHaveTextContent(
    'kubelet changed from v1 to v2. Field manager: kubelet. 500 changes',
  );
});

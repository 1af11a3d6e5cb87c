import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { mockBackend, refusal } from '../../__testUtils__/mockBackend';
import { openPage } from '../../__testUtils__/renderInPortal';

const backend = mockBackend();

const mayAdd = {
  clusters: [
    { name: 'prod', title: 'Production' },
    { name: 'edge-1', title: 'Edge' },
    { name: 'edge-2', title: 'Edge' },
  ],
  everywhere: true,
  checks: ['csv-failed'],
};

async function openDialog() {
  fireEvent.click(await screen.findByText('New silence'));
  const dialog = within(screen.getByRole('dialog'));
  return {
    dialog,
    fill: (label, value) =>
      fireEvent.change(dialog.getByLabelText(label), { target: { value } }),
    submit: dialog.getByRole('button', { name: 'Silence' }),
  };
}

describe('the silences page', () => {
  beforeEach(() => sessionStorage.clear());

  it('shows clock times, titles and who ended a silence, and offers a mere reader nothing', async () => {
    const silence = {
      by: 'user:default/ann',
      comment: 'Upgrade',
      from: new Date('2040-01-01T22:00').toISOString(),
      until: new Date('2040-01-02T01:30').toISOString(),
    };
    backend.on('GET /silences', {
      silences: [
        {
          ...silence,
          id: '1',
          state: 'expired',
          endedBy: 'user:default/bob',
          matchers: { cluster: 'prod', incidentId: 'inc-1' },
          clusterTitle: 'Production',
          incidentTitle: 'Nobody leads',
        },
        {
          ...silence,
          id: '2',
          state: 'active',
          matchers: { check: 'csv-failed' },
          mayEnd: false,
        },
      ],
    });
    await openPage('/silences', { authorize: 'DENY' });
    expect(
      (await screen.findByText('Nobody leads')).closest('li'),
    ).toHaveTextContent(
      /Cluster: Production.*From Jan 1.*22:00.*until Jan 2.*01:30.*Added by ann. Ended by bob./,
    );
    await waitFor(() => expect(screen.queryByText('Diagnose')).toBeNull());
    expect(screen.queryByText(/New silence|End silence/)).toBeNull();
  });

  it('says what is wrong beside the field, and sends nothing', async () => {
    backend.on('GET /silences', { silences: [], mayAdd });
    const added = backend.on('POST /silences', {});
    await openPage('/silences');
    const { dialog, fill, submit } = await openDialog();
    fill(/Comment/, 'Upgrade');
    fill('Cluster', 'Edge');
    fill('Check', 'csv');
    fill('Namespace', 'kube-*');
    fill('Starts', '2040-01-02T00:00');
    fill('Duration', 'custom');
    fill(/Until/, '2040-01-01T00:00');
    fireEvent.click(submit);
    for (const [label, fault] of [
      ['Cluster', /edge-1, edge-2/],
      ['Check', /no such check/],
      ['Namespace', /no wildcards/],
      [/Until/, /later than Starts/],
    ])
      expect(dialog.getByLabelText(label)).toHaveAccessibleDescription(fault);
    expect(added).toEqual([]);
  });

  it('keeps a comment over a dismissal, and repeats a request whose answer was lost', async () => {
    backend.on('GET /silences', {
      silences: [],
      mayAdd: { ...mayAdd, everywhere: false },
    });
    const added = backend.on('POST /silences', () => refusal(504, 'Lost'));
    await openPage('/silences');
    (await openDialog()).fill(/Comment/, 'Typed with care');
    fireEvent.keyDown(screen.getByRole('dialog'), { key: 'Escape' });
    expect(screen.queryByRole('dialog')).toBeNull();

    const { dialog, fill, submit } = await openDialog();
    fill('Check', 'csv-failed');
    expect(submit).toBeDisabled();
    fill(/Cluster/, 'edge-1');
    fireEvent.click(submit);
    await dialog.findByText('Lost');
    fireEvent.click(submit);
    await waitFor(() => expect(added).toHaveLength(2));
    expect(added[1].body).toBe(added[0].body);
    expect(JSON.parse(added[0].body).comment).toBe('Typed with care');
  });

  it('schedules a maintenance window for the cluster that a card names, and ends it', async () => {
    const day = new Date(Date.now() + 3 * 86_400_000)
      .toISOString()
      .slice(0, 10);
    let silences = [];
    backend.on('GET /silences', () => ({ silences, mayAdd }));
    const added = backend.on('POST /silences', ({ body }) => {
      silences = [
        {
          ...JSON.parse(body),
          id: 's1',
          by: 'user:default/guest',
          state: 'pending',
          mayEnd: true,
        },
      ];
      return {};
    });
    backend.on('DELETE /silences/s1', () => {
      silences = [{ ...silences[0], state: 'expired' }];
      return {};
    });
    await openPage('/silences');
    const { fill, submit } = await openDialog();

    fill(/Comment/, 'Upgrade');
    expect(submit).toBeDisabled();
    fill('Cluster', ' production ');
    fill('Starts', `${day}T20:00`);
    fill('Duration', '2');
    fireEvent.click(submit);

    expect(await screen.findByText('Scheduled')).toBeInTheDocument();
    expect(JSON.parse(added[0].body)).toEqual({
      matchers: { cluster: 'prod' },
      comment: 'Upgrade',
      from: new Date(`${day}T20:00`).toISOString(),
      until: new Date(`${day}T22:00`).toISOString(),
    });
    fireEvent.click(screen.getByText('End silence'));
    expect(await screen.findByText('Ended')).toBeInTheDocument();
  });
});

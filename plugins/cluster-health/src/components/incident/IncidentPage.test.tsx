import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import {
  clusterHealth,
  incident,
  minutesAgo,
} from '../../__testUtils__/fixtures';
import { mockBackend, refusal } from '../../__testUtils__/mockBackend';
import { openPage, region } from '../../__testUtils__/renderInPortal';

const backend = mockBackend();

function serve(overrides = {}, cluster = 'prod') {
  backend.on('GET /incidents/inc-1', {
    cluster,
    incident: incident(overrides),
    changes: [
      {
        at: minutesAgo(12),
        type: 'opened',
        severity: 'warning',
        title: 'First guess',
      },
    ],
    affected: [
      {
        entityRef: 'component:default/shop',
        owner: 'group:default/sales',
        why: 'It runs there.',
      },
    ],
  });
}

async function submitDialog(action, comment) {
  fireEvent.click(await screen.findByText(action));
  const dialog = within(screen.getByRole('dialog'));
  fireEvent.change(dialog.getByLabelText(/Comment/), {
    target: { value: comment },
  });
  fireEvent.click(dialog.getByRole('button', { name: action }));
  return dialog;
}

describe('the incident page', () => {
  it('shows earlier occurrences with their notes, and takes a note after the end', async () => {
    const note = {
      by: 'user:default/guest',
      at: minutesAgo(100),
      comment: 'Rebooted it',
    };
    backend.on('GET /incidents/inc-1', {
      cluster: 'prod',
      incident: incident({ resolvedAt: minutesAgo(1) }),
      changes: [],
      affected: [],
      earlier: [
        {
          incident: incident({
            id: 'old',
            since: minutesAgo(140),
            resolvedAt: minutesAgo(115),
          }),
          notes: [note],
        },
      ],
    });
    const sent = backend.on('POST /incidents/inc-1/notes', note);
    await openPage('/incidents/inc-1');
    const earlier = await screen.findByRole('region', {
      name: 'Earlier occurrences',
    });
    expect(earlier).toHaveTextContent(/Lasted 25 minutes.*guest: Rebooted it/);
    expect(within(earlier).getByRole('link')).toHaveAttribute(
      'href',
      '/cluster-health/incidents/old',
    );

    const field = await screen.findByRole('textbox', { name: /Note/ });
    fireEvent.change(field, { target: { value: 'The disk' } });
    fireEvent.click(screen.getByText('Add note'));
    await waitFor(() => expect(field).toHaveValue(''));
    expect(sent.map(each => each.body)).toEqual(['{"comment":"The disk"}']);
  });

  it('shows whom the incident affects and how it changed', async () => {
    serve();
    await openPage('/incidents/inc-1');
    expect(
      (await region('Affected entities')).getByText('shop').closest('a'),
    ).toHaveAttribute('href', '/catalog/default/component/shop');
    expect((await region('Changes')).getByRole('listitem')).toHaveTextContent(
      'Opened Warning First guess',
    );
  });

  it('acknowledges, and shows it without waiting for a signal', async () => {
    serve();
    const requests = backend.on(
      'PUT /incidents/inc-1/acknowledgement',
      ({ body }) => {
        serve({
          acknowledged: {
            ...JSON.parse(body),
            by: 'user:default/guest',
            at: minutesAgo(0),
          },
        });
        return {};
      },
    );
    await openPage('/incidents/inc-1');
    await submitDialog('Acknowledge', '<b>On it</b>');
    expect(await screen.findByText(/Acknowledged by guest/)).toHaveTextContent(
      /Ends in 4 hours.*<b>On it<\/b>/,
    );
    expect(requests).toHaveLength(1);
    expect(screen.getByText('Unacknowledge')).toBeInTheDocument();
  });

  it('shows that someone else has acknowledged meanwhile, and takes over only when asked to', async () => {
    serve();
    const acknowledged = {
      by: 'user:default/ann',
      comment: 'Rolling back',
      at: minutesAgo(0),
    };
    const requests = backend.on(
      'PUT /incidents/inc-1/acknowledgement',
      ({ body }) => {
        serve({ acknowledged });
        return JSON.parse(body).holder ? {} : refusal(409, 'Taken');
      },
    );
    await openPage('/incidents/inc-1');
    const dialog = await submitDialog('Acknowledge', 'Mine');
    expect(await dialog.findByText(/Acknowledged by ann/)).toHaveTextContent(
      'Rolling back',
    );
    fireEvent.click(dialog.getByRole('button', { name: 'Take over' }));
    await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
    expect(requests.map(each => JSON.parse(each.body))).toMatchObject([
      { comment: 'Mine', holder: '' },
      { comment: 'Mine', holder: acknowledged.by },
    ]);
  });

  it('names who did what in the history, with the comment', async () => {
    const [ann, bob] = ['user:default/ann', 'user:default/bob'];
    backend.on('GET /incidents/inc-1', {
      cluster: 'prod',
      incident: incident(),
      affected: [],
      changes: [
        { type: 'acknowledged', by: ann, comment: 'Rolling back' },
        { type: 'acknowledged', by: bob, comment: 'Mine', holder: ann },
        { type: 'withdrawn', by: ann, holder: bob },
      ].map(each => ({ ...each, at: minutesAgo(1) })),
    });
    await openPage('/incidents/inc-1');
    expect(
      (await region('Changes'))
        .getAllByRole('listitem')
        .map(each => each.lastChild.textContent.trim()),
    ).toEqual([
      'Acknowledgement withdrawn by ann. It was made by bob.',
      'Acknowledged by bob, who took over from ann. Mine',
      'Acknowledged by ann. Rolling back',
    ]);
  });

  it('keeps the comment when a silence is refused', async () => {
    serve();
    const requests = backend.on('POST /silences', () =>
      refusal(400, 'Too long'),
    );
    await openPage('/incidents/inc-1');
    const dialog = await submitDialog('Silence', 'Known');
    expect(await dialog.findByText('Too long')).toBeInTheDocument();
    expect(dialog.getByLabelText(/Comment/)).toHaveValue('Known');
    expect(JSON.parse(requests[0].body).matchers).toEqual({
      cluster: 'prod',
      incidentId: 'inc-1',
    });
  });

  it('offers no action to a reader who may not silence', async () => {
    const authorize = jest.fn(() => 'DENY');
    serve({}, 'guarded');
    await openPage('/incidents/inc-1', { authorize });
    await waitFor(() =>
      expect(authorize).toHaveBeenCalledWith(
        expect.objectContaining({ resourceRef: 'guarded' }),
      ),
    );
    await region('Changes');
    expect(screen.queryByText('Acknowledge')).toBeNull();
  });

  it('does not call an incident resolved that was merged into another', async () => {
    serve({ resolvedAt: minutesAgo(1), mergedInto: 'inc-2' });
    await openPage('/incidents/inc-1');
    expect(await screen.findByText('Open that incident')).toHaveAttribute(
      'href',
      '/cluster-health/incidents/inc-2',
    );
    expect(screen.queryByText('Resolved')).toBeNull();
  });

  it('does not say that nothing is affected when the catalog could not be asked', async () => {
    backend.on('GET /incidents/inc-1', {
      cluster: 'prod',
      incident: incident(),
      changes: [],
      affected: [],
      affectedError: 'No catalog answered',
    });
    await openPage('/incidents/inc-1');
    expect(
      (await region('Affected entities')).getByText('No catalog answered'),
    ).toBeVisible();
  });

  it("links to the cluster's console", async () => {
    const consoleUrl = 'https://console.example.com/';
    serve();
    backend.on('GET /clusters/prod', clusterHealth('prod', { consoleUrl }));
    await openPage('/incidents/inc-1');
    expect(await screen.findByText('Console')).toHaveAttribute(
      'href',
      consoleUrl,
    );
  });

  it('says when the cluster can no longer be read', async () => {
    serve();
    backend.on(
      'GET /clusters/prod',
      clusterHealth('prod', { stale: true, error: 'Connection refused' }),
    );
    await openPage('/incidents/inc-1');
    expect(await screen.findByText('Connection refused')).toHaveTextContent(
      'incidents are the last known',
    );
  });
});

import { fireEvent, screen, within } from '@testing-library/react';
import { mockBackend } from '../../__testUtils__/mockBackend';
import { openPage } from '../../__testUtils__/renderInPortal';

const backend = mockBackend();

describe('the silences page', () => {
  it('schedules a maintenance window, and ends it', async () => {
    let silences = [];
    backend.on('GET /silences', () => ({ silences }));
    const added = backend.on('POST /silences', ({ body }) => {
      silences = [
        {
          ...JSON.parse(body),
          id: 's1',
          by: 'user:default/guest',
          state: 'pending',
        },
      ];
      return {};
    });
    backend.on('DELETE /silences/s1', () => {
      silences = [{ ...silences[0], state: 'expired' }];
      return {};
    });
    await openPage('/silences');
    fireEvent.click(await screen.findByText('New silence'));
    const dialog = within(screen.getByRole('dialog'));
    const fill = (label, value) =>
      fireEvent.change(dialog.getByLabelText(label), { target: { value } });
    const submit = dialog.getByRole('button', { name: 'Silence' });

    fill(/Comment/, 'Upgrade');
    expect(submit).toBeDisabled();
    fill('Cluster', ' prod ');
    fill('Starts', '2040-01-01T22:00');
    fill('Duration', '2');
    fireEvent.click(submit);

    expect(await screen.findByText('Scheduled')).toBeInTheDocument();
    expect(JSON.parse(added[0].body)).toEqual({
      matchers: { cluster: 'prod' },
      comment: 'Upgrade',
      from: new Date('2040-01-01T22:00').toISOString(),
      until: new Date('2040-01-02T00:00').toISOString(),
    });
    fireEvent.click(screen.getByText('End silence'));
    expect(await screen.findByText('Ended')).toBeInTheDocument();
  });
});

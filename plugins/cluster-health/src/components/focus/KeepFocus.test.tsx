import { fireEvent, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  brokenSummary,
  clusterHealth,
  clusterSummary,
} from '../../__testUtils__/fixtures';
import { mockBackend } from '../../__testUtils__/mockBackend';
import { openPage, region } from '../../__testUtils__/renderInPortal';

const backend = mockBackend();
const serve = (...clusters) => backend.on('GET /clusters', { clusters });

describe('focus', () => {
  it("stays on a card when a refresh takes away the card's link", async () => {
    serve(brokenSummary('a'), clusterSummary('b'));
    const portal = await openPage('');
    const card = await screen.findByRole('region', { name: 'a' });
    screen.getByText('Runbook').focus();
    serve(clusterSummary('a'), clusterSummary('b'));
    await portal.signal();
    await waitFor(() => expect(screen.queryByText('Runbook')).toBeNull());
    expect(card).toContainElement(document.activeElement);
  });

  it('is left alone after a click on nothing', async () => {
    serve(brokenSummary('a'));
    const portal = await openPage('');
    (await screen.findByText('Runbook')).focus();
    await userEvent.click(document.body);
    serve(clusterSummary('a'));
    await portal.signal();
    await waitFor(() => expect(screen.queryByText('Runbook')).toBeNull());
    expect(document.body).toHaveFocus();
  });

  it("goes to a new page's heading, and Back returns it to the link", async () => {
    serve(clusterSummary('a'), clusterSummary('b'));
    backend.on('GET /clusters/b', clusterHealth('b'));
    const portal = await openPage('');
    const link = (await region('b')).getByText('b');
    link.focus();
    fireEvent.click(link);
    await waitFor(() =>
      expect(screen.getByText('b', { selector: 'h2' })).toHaveFocus(),
    );
    await portal.back();
    await waitFor(() =>
      expect(screen.getByText('b', { selector: 'a' })).toHaveFocus(),
    );
  });
});

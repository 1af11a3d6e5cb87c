import { fireEvent, screen } from '@testing-library/react';
import { clusterHealth, incident } from '../../__testUtils__/fixtures';
import { mockBackend, refusal } from '../../__testUtils__/mockBackend';
import { openPage } from '../../__testUtils__/renderInPortal';

const backend = mockBackend();
const pasteBox = () => screen.findByLabelText(/paste a log/);
const drop = async (...names) =>
  fireEvent.drop(await screen.findByLabelText(/Drop a file/), {
    dataTransfer: { files: names.map(name => new File(['x'], name)) },
  });

describe('the Diagnose page', () => {
  it('leads from a dropped file to a filled runbook, and back to the report', async () => {
    const cluster = clusterHealth('dump.tgz', {
      incidents: [incident({ runbookValues: { name: 'worker-1' } })],
    });
    const uploads = backend.on('POST /diagnose', { cluster, markdown: '' });
    const runbooks = backend.on('GET /runbooks/node-not-ready', {
      title: 'Steps',
      markdown: '',
    });
    const portal = await openPage('/diagnose');

    await drop('dump.tgz');
    expect(screen.getByRole('progressbar', { name: /dump.tgz/ })).toBeVisible();
    fireEvent.click(await screen.findByText('Runbook'));
    await screen.findByText('Steps');
    expect(runbooks[0].url.search).toBe('?value.name=worker-1');

    await portal.back();
    expect(screen.getByText('The kubelet stopped reporting.')).toBeVisible();
    expect(uploads).toHaveLength(1);
  });

  it('keeps a paste that was refused', async () => {
    backend.on('POST /diagnose', () => refusal(429, 'Busy with other uploads'));
    await openPage('/diagnose');
    fireEvent.change(await pasteBox(), { target: { value: 'a log' } });
    fireEvent.click(screen.getByRole('button', { name: 'Diagnose' }));
    expect(await screen.findByText('Busy with other uploads')).toBeVisible();
    expect(await pasteBox()).toHaveValue('a log');
  });

  it('does not pick one of several files silently', async () => {
    await openPage('/diagnose');
    await drop('a.log', 'b.log');
    expect(screen.getByRole('alert')).toHaveTextContent('Drop one file');
  });
});

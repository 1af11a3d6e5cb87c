import { cleanup, fireEvent, screen } from '@testing-library/react';
import { clusterHealth, incident } from '../../__testUtils__/fixtures';
import { mockBackend, refusal } from '../../__testUtils__/mockBackend';
import { openPage, region } from '../../__testUtils__/renderInPortal';
import { keepReport, keptReport } from './keptReport';

const backend = mockBackend();
const pasteBox = () => screen.findByLabelText(/paste a log/);
const paste = async value => {
  fireEvent.change(await pasteBox(), { target: { value } });
  fireEvent.click(screen.getByRole('button', { name: 'Diagnose' }));
};
const file = (name, size = 1) => new File(['x'.repeat(size)], name);
const drop = async (...files) =>
  fireEvent.drop(await screen.findByLabelText(/Drop a file/), {
    dataTransfer: { files },
  });
const nameOf = ({ url }) => url.searchParams.get('name');
const diagnoseAs = overrides =>
  backend.on('POST /diagnose', request => ({
    cluster: clusterHealth(nameOf(request), overrides),
    markdown: '',
  }));

beforeEach(() => {
  sessionStorage.clear();
  backend.on('GET /diagnose/limits', { maxBytes: 2 ** 19 });
});
afterEach(() => jest.restoreAllMocks());

describe('the Diagnose page', () => {
  it('leads from a dropped file to a filled runbook, and back to the report', async () => {
    const uploads = diagnoseAs({
      incidents: [incident({ runbookValues: { name: 'worker-1' } })],
    });
    const runbooks = backend.on('GET /runbooks/node-not-ready', {
      title: 'Steps',
      markdown: '',
    });
    const portal = await openPage('/diagnose');

    await drop(file('dump.tgz'));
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
    await paste('a log');
    expect(await screen.findByText('Busy with other uploads')).toBeVisible();
    expect(await pasteBox()).toHaveValue('a log');
  });

  it('makes each file a cluster, and does not send one that is too large', async () => {
    const uploads = diagnoseAs();
    await openPage('/diagnose');
    await drop(
      file('b.log'),
      file('big.tgz', 2 ** 19 + 1),
      file('a.log', 2 ** 19),
    );
    expect(await screen.findByLabelText('Inputs')).toHaveTextContent(
      'b.logCriticala.logCritical',
    );
    expect(screen.getAllByText('Node worker-1 is down')).toHaveLength(2);
    expect(screen.getByRole('alert')).toHaveTextContent(
      /big.tgz was not diagnosed.*larger than the 0.5 MiB/,
    );
    expect(uploads.map(nameOf)).toEqual(['b.log', 'a.log']);
  });

  it('refuses a folder, and says how to pack it', async () => {
    await openPage('/diagnose');
    fireEvent.drop(await screen.findByLabelText(/Drop a file/), {
      dataTransfer: {
        files: [file('dump')],
        items: [{ webkitGetAsEntry: () => ({ isDirectory: true }) }],
      },
    });
    expect(screen.getByRole('alert')).toHaveTextContent('tar czf');
  });

  it('starts another with an empty box', async () => {
    diagnoseAs();
    await openPage('/diagnose');
    await paste('a log');
    fireEvent.click(await screen.findByText('Diagnose another'));
    expect(await pasteBox()).toHaveValue('');
  });

  it('keeps the report over a reload, until another is begun', async () => {
    const reload = () => {
      cleanup();
      return openPage('/diagnose');
    };
    diagnoseAs();
    await openPage('/diagnose');
    await paste('a log');
    await region('Pasted text');
    await reload();
    await region('Node worker-1 is down');
    fireEvent.click(screen.getByText('Diagnose another'));
    await reload();
    expect(await pasteBox()).toBeVisible();
  });

  it("does not show one user's report to the next", () => {
    keepReport('user:default/one', []);
    expect(keptReport('user:default/one')).toEqual([]);
    expect(keptReport('user:default/other')).toBeUndefined();
  });

  it('says so when the browser has no room for the report', async () => {
    diagnoseAs();
    await openPage('/diagnose');
    jest.spyOn(Storage.prototype, 'setItem').mockImplementation(() => {
      throw new DOMException('Full', 'QuotaExceededError');
    });
    await paste('a log');
    expect(await screen.findByText(/a reload will lose it/)).toBeVisible();
  });

  it('calls unreadable input unknown, with the reason, and nothing else', async () => {
    diagnoseAs({
      status: 'unknown',
      observedAt: null,
      stale: true,
      partial: true,
      error: 'It is a PDF.',
      subjects: undefined,
      incidents: [],
      coverage: [],
    });
    await openPage('/diagnose');
    await drop(file('a.pdf'));
    expect(
      (await screen.findByRole('region', { name: 'a.pdf' })).textContent,
    ).toBe('a.pdfUnknownCould not be readIt is a PDF.');
  });

  it("gives a past year's capture time with its year", async () => {
    diagnoseAs({ observedAt: '2021-06-15T12:00:00Z' });
    await openPage('/diagnose');
    await drop(file('old.json'));
    expect(await screen.findByText(/^As of/)).toHaveTextContent(', 2021');
  });
});

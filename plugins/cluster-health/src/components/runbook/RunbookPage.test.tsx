import { fireEvent, screen } from '@testing-library/react';
import { incidentSummary, minutesAgo } from '../../__testUtils__/fixtures';
import { mockBackend, refusal } from '../../__testUtils__/mockBackend';
import { openPage } from '../../__testUtils__/renderInPortal';

const backend = mockBackend();
const runbook = markdown => ({
  id: 'r',
  title: 'A runbook',
  markdown: `# A runbook\n\n${markdown}`,
});

describe('the runbook page', () => {
  it('asks for filled commands, and copies one exactly', async () => {
    const command = `kubectl get pod 'a;<b>' \\\n  -o yaml`;
    const requests = backend.on(
      'GET /runbooks/r',
      runbook(
        `1. Run:\n\n   \`\`\`sh\n   ${command.replace('\n', '\n   ')}\n   \`\`\``,
      ),
    );
    let copied;
    document.execCommand = () => {
      copied = String(document.getSelection());
      return true;
    };
    await openPage('/runbooks/r?value.name=a&utm=x');
    fireEvent.click(await screen.findByText('Copy'));
    expect(requests[0].url.search).toBe('?value.name=a');
    expect(copied).toBe(command);
    expect(screen.getByText('Copied')).toBeVisible();
  });

  it('says that its incident is gone, and shows the general steps', async () => {
    backend.on('GET /runbooks/r', runbook('The steps'));
    await openPage('/runbooks/r?incident=old');
    expect(await screen.findByText('The incident is gone')).toBeVisible();
    expect(screen.getByText('The steps')).toBeVisible();
    expect(screen.getByText(/^Replace the words in CAPITALS/)).toBeVisible();
  });

  it('shows the plain runbook when its values are refused', async () => {
    backend.on('GET /runbooks/r', ({ url }) =>
      url.search ? refusal(400) : runbook('The steps'),
    );
    await openPage('/runbooks/r?value.name=a');
    expect(await screen.findByText('The steps')).toBeVisible();
    expect(screen.getByText(/^Replace the words in CAPITALS/)).toBeVisible();
  });

  it('says so when its incident ends while it is open', async () => {
    const serve = overrides =>
      backend.on('GET /incidents/inc-1', {
        cluster: 'prod',
        incident: incidentSummary(overrides),
      });
    backend.on('GET /runbooks/r', runbook('The steps'));
    serve();
    const portal = await openPage('/runbooks/r?incident=inc-1');
    expect(await screen.findByText('For this incident on prod')).toBeVisible();
    serve({ resolvedAt: minutesAgo(0) });
    await portal.signal();
    expect(
      await screen.findByText('This incident on prod is over'),
    ).toBeVisible();
  });

  it('links only to web pages and other runbooks, and keeps HTML as text', async () => {
    backend.on(
      'GET /runbooks/r',
      runbook(
        '[next](csv-failed.md) [web](https://example.com/) [bad](javascript:alert(1)) ![pic](https://example.com/x.png)\n\n<script>x</script>',
      ),
    );
    await openPage('/runbooks/r');
    expect(await screen.findByText('<script>x</script>')).toBeVisible();
    expect(
      [...document.querySelectorAll('section a')].map(link =>
        link.getAttribute('href'),
      ),
    ).toEqual(['/cluster-health/runbooks/csv-failed', 'https://example.com/']);
    expect(document.querySelector('img')).toBeNull();
  });
});

import { fireEvent, screen } from '@testing-library/react';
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

  it('shows the plain runbook when its incident is gone', async () => {
    backend.on('GET /runbooks/r', ({ url }) =>
      url.search ? refusal(404) : runbook('The steps'),
    );
    await openPage('/runbooks/r?incident=old');
    expect(await screen.findByText('The steps')).toBeVisible();
    expect(screen.getByText(/^Replace the words in CAPITALS/)).toBeVisible();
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

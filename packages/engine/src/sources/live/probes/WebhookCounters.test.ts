import { WebhookCounters } from './WebhookCounters';

function metrics(
  started: string,
  counts: { open?: number; closed?: number; denied?: number },
) {
  const rejection = (type: string) =>
    `apiserver_admission_webhook_rejection_count{error_type="${type}",name="w.example.com",operation="CREATE"}`;
  return [
    `process_start_time_seconds ${started}`,
    counts.open &&
      `apiserver_admission_webhook_fail_open_count{name="w.example.com",type="admit"} ${counts.open}`,
    counts.closed && `${rejection('calling_webhook_error')} ${counts.closed}`,
    counts.denied && `${rejection('no_error')} ${counts.denied}`,
  ].join('\n');
}

describe('WebhookCounters', () => {
  it('reports rises, from a counter’s first appearance, but not denials', () => {
    const counters = new WebhookCounters();
    counters.add(metrics('1.7e+09', { closed: 40 }), 1000);
    counters.add(metrics('1.7e+09', { closed: 42, open: 5, denied: 9 }), 2000);
    counters.add(metrics('1.7e+09', { closed: 42, open: 5, denied: 19 }), 3000);
    expect(counters.failures()).toEqual([
      {
        webhook: 'w.example.com',
        failedOpen: 5,
        failedClosed: 2,
        from: 1000,
        to: 2000,
      },
    ]);
    counters.add(metrics('1.7e+09', { closed: 42, open: 5 }), 700_000);
    expect(counters.failures()).toEqual([]);
  });

  it('takes a burst of failures to be over before the check’s grace period is', () => {
    const counters = new WebhookCounters();
    counters.add(metrics('1', {}), 0);
    counters.add(metrics('1', { closed: 9 }), 60_000);
    counters.add(metrics('1', { closed: 9 }), 120_000);
    expect(counters.failures()).toHaveLength(1);
    counters.add(metrics('1', { closed: 9 }), 240_000);
    expect(counters.failures()).toEqual([]);
  });

  it('never compares one API server process with another', () => {
    const counters = new WebhookCounters();
    counters.add(metrics('1', { open: 3 }), 1000);
    counters.add(metrics('2', { open: 900 }), 2000);
    counters.add(metrics('1', { open: 3 }), 3000);
    expect(counters.failures()).toEqual([]);
    counters.add(metrics('2', { open: 901 }), 4000);
    expect(counters.failures()).toMatchObject([
      { failedOpen: 1, from: 2000, to: 4000 },
    ]);
    expect(counters.add('<html>', 5000)).toBe(false);
  });
});

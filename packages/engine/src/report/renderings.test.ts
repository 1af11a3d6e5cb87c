import { unreadableCluster } from '../monitor/clusterHealth';
import { toMarkdown } from './toMarkdown';
import { toText } from './toText';

function clusterWith(text, url = 'file:///runbooks/csv-failed.md') {
  const object = { kind: 'Pod', namespace: 'olm', name: 'operator-1' };
  const at = '2026-03-01T12:00:00Z';
  return {
    name: text,
    status: 'critical',
    observedAt: at,
    stale: false,
    partial: true,
    incidents: [
      {
        severity: 'critical',
        title: text,
        explanation: text,
        cause: { kind: 'Node', name: text },
        since: at,
        symptoms: [{ object, message: text }],
        symptomCount: 12,
        evidence: [{ text, object, log: { line: 7 } }],
        runbook: { id: 'csv-failed', url },
        runbookValues: { namespace: 'olm', name: text },
      },
    ],
    activity: [{ at, text }],
    coverage: [
      { kind: 'Node', state: 'read' },
      { kind: 'Lease', state: 'not-collected' },
      { kind: 'Event', state: 'not-collected' },
      { kind: 'Pod', state: 'failed', detail: text },
    ],
  };
}

describe('toText', () => {
  it('shows the status, the incident, its runbook and what was not seen', () => {
    expect(toText(clusterWith('broken')))
      .toBe(`CRITICAL  broken (as of 2026-03-01 12:00 UTC, partial)

  CRITICAL  broken
    broken
    Cause: Node broken
    Since: 2026-03-01 12:00 UTC
    Evidence:
      - Pod olm/operator-1, log line 7: broken
    Symptoms:
      - Pod olm/operator-1: broken
      - and 11 more
    Runbook: cluster-health runbook csv-failed namespace=olm name=broken

  Recent activity:
    - 2026-03-01 12:00 UTC: broken

  Not seen:
    - Not collected: Lease and Event
    - Could not read: Pod. broken
`);
  });

  it('keeps long evidence, minor incidents and absent kinds for verbose', () => {
    const cluster = clusterWith('broken');
    const [incident] = cluster.incidents;
    const record = n =>
      `E0301 12:00:0${n}.000000 1 a.go:1] sync ${'step: '.repeat(70)}disk is full`;
    incident.evidence = [1, 2].map(n => ({
      text: record(n),
      log: { line: n },
    }));
    cluster.incidents.push({
      ...incident,
      severity: 'info',
      title: 'minor',
      explanation: 'At length.',
    });
    cluster.coverage = [...'ABCDEFG'].map(kind => ({
      kind,
      state: 'not-collected',
    }));

    const short = toText(cluster);
    expect(short.match(/log line.*/g)).toEqual([
      expect.stringMatching(/^log line 1: sync .{150,200}disk is full$/),
    ]);
    expect(short).toMatch(/info: minor[^]*given text alone[^]*--verbose/);
    expect(short).not.toMatch(/At length|Not collected/);
    const whole = toText(cluster, { verbose: true });
    expect(whole).toContain(record(2));
    expect(whole).toMatch(/At length[^]*Not collected: A, B/);
    expect(whole).not.toContain('--verbose');
  });

  it('wraps by the columns that characters take', () => {
    const text = toText(clusterWith('故障 '.repeat(40)), { width: 40 });
    expect(text).toMatch(/^ {4}(故障 ){6}故障$/m);
  });

  it('says why an input was not read', () => {
    expect(toText(unreadableCluster('a.json', 'It is empty.'))).toBe(
      'UNKNOWN  a.json (not read)\n  It is empty.\n',
    );
  });

  it('wraps at the width given', () => {
    const lines = toText(clusterWith('word '.repeat(40)), { width: 64 }).split(
      '\n',
    );
    expect(Math.max(...lines.map(line => line.length))).toBe(64);
  });

  it('lets nothing from a cluster steer the terminal or the shell', () => {
    const text = toText(clusterWith('a\x1b[2J\x9b\r\u202e\nHEALTHY $(id)'));
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    expect(text).not.toMatch(/^HEALTHY/m);
    expect(text).toMatch(/runbook csv-failed namespace=olm$/m);
  });
});

describe('toMarkdown', () => {
  it('links a runbook on the web, and otherwise gives its command', () => {
    expect(
      toMarkdown(clusterWith('a', 'https://portal.example/a b')),
    ).toContain('[csv-failed](<https://portal.example/a%20b>)');
    expect(toMarkdown(clusterWith('a'))).toContain(
      '`cluster-health runbook csv-failed namespace=olm name=a`',
    );
  });

  it.each([
    [
      '<img src=x> *a* [b](c) `d`',
      '\\<img src=x\\> \\*a\\* \\[b\\](c) \\`d\\`',
    ],
    ['a\n# b', 'a \\# b'],
    ['- a', '\\- a'],
    ['1. a', '1\\. a'],
    ['see https://example.com/`x @all', "see `https://example.com/'x` `@all`"],
  ])('shows %j as text', (text, shown) => {
    expect(toMarkdown(clusterWith(text)).split('\n')).toContain(shown);
  });
});

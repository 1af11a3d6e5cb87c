import { IncidentLedger } from './IncidentLedger';

function incident(kind: string, check = 'some-check') {
  return {
    check,
    severity: 'warning',
    since: '2026-03-01T12:00:00Z',
    cause: { kind, name: 'a' },
    evidence: [],
    symptoms: [],
    fingerprints: [`${check}|${kind}`],
  };
}

function judgement(...incidents) {
  const status = incidents.length ? 'warning' : 'healthy';
  return {
    status,
    incidents,
    coverage: [],
    subjects: [{ subject: 'events', status, text: '' }],
    firstSeen: new Map(),
  };
}

const gaps = (fields = {}) => ({
  stale: [],
  unread: [],
  whenLastCurrent: () => [],
  ...fields,
});

describe('IncidentLedger', () => {
  const pod = incident('Pod');
  afterEach(() => jest.restoreAllMocks());

  it('holds an incident that only aged out while a kind was stale', () => {
    const ledger = new IncidentLedger();
    ledger.enter(judgement(pod), gaps());
    expect(
      ledger.enter(
        judgement(),
        gaps({ stale: ['Event'], whenLastCurrent: () => [pod] }),
      ),
    ).toMatchObject({
      status: 'warning',
      incidents: [pod],
      subjects: [{ status: 'warning' }],
    });
    expect(ledger.enter(judgement(), gaps())).toMatchObject({
      status: 'healthy',
      incidents: [],
    });
  });

  it('lets an incident end that was seen to be repaired, but calls nothing healthy', () => {
    const ledger = new IncidentLedger();
    ledger.enter(judgement(pod), gaps());
    expect(ledger.enter(judgement(), gaps({ stale: ['Node'] }))).toMatchObject({
      status: 'unknown',
      error: 'Could not keep reading Node.',
      incidents: [],
    });
  });

  it('holds an incident about a kind that could not be fetched', () => {
    const ledger = new IncidentLedger();
    ledger.enter(judgement(pod), gaps());
    expect(
      ledger.enter(judgement(), gaps({ unread: ['Pod'] })).incidents,
    ).toEqual([pod]);
  });

  it('opens no incident on stale objects, but does on current ones', () => {
    const stale = [
      incident('CertificateSigningRequest'),
      incident('Node', 'node-lease-stale'),
    ];
    const blind = gaps({ stale: ['CertificateSigningRequest', 'Lease'] });
    expect(
      new IncidentLedger().enter(judgement(...stale, pod), blind).incidents,
    ).toEqual([pod]);
    expect(
      new IncidentLedger().enter(judgement(...stale), blind),
    ).toMatchObject({ status: 'unknown', subjects: [{ status: 'unknown' }] });
  });

  it('keeps an inherited incident, and when it began, until everything has been read', () => {
    const ledger = new IncidentLedger([pod]);
    expect(
      ledger.enter(judgement(), gaps({ unread: ['APIService'] })).incidents,
    ).toEqual([pod]);
    expect(ledger.firstSeen.get(pod.fingerprints[0])).toBe(
      Date.parse(pod.since),
    );
    expect(ledger.enter(judgement(), gaps()).incidents).toEqual([]);
    expect(ledger.firstSeen.size).toBe(0);
  });

  it('says what it cannot see even while an incident is open', () => {
    expect(
      new IncidentLedger().enter(judgement(pod), gaps({ stale: ['Node'] })),
    ).toMatchObject({
      status: 'warning',
      blindSpot: 'Could not keep reading Node.',
    });
  });

  it.each([
    ['leader-lease-flapping', 30],
    ['webhook-failure-rate', 10],
  ])(
    'keeps an inherited %s until it has watched for %i minutes itself',
    (check, minutes) => {
      const clock = jest.spyOn(Date, 'now').mockReturnValue(0);
      const inherited = incident('Lease', check);
      const openIn = ledger => ledger.enter(judgement(), gaps()).incidents;
      const ledger = new IncidentLedger([inherited], { metrics: true });
      const turnedOff = new IncidentLedger([inherited], {
        metrics: true,
        checks: { [check]: { enabled: false } },
      });
      clock.mockReturnValue(minutes * 60_000 - 1);
      expect(openIn(ledger)).toEqual([inherited]);
      expect(openIn(turnedOff)).toEqual([]);
      clock.mockReturnValue(minutes * 60_000);
      expect(openIn(ledger)).toEqual([]);
    },
  );
});

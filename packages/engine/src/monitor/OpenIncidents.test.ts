import { builtIn } from '../packs';
import { OpenIncidents } from './OpenIncidents';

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

describe('OpenIncidents', () => {
  const pod = incident('Pod');
  afterEach(() => jest.restoreAllMocks());

  it('holds an incident that only aged out while a kind was stale', () => {
    const open = new OpenIncidents(builtIn.checks);
    open.update(judgement(pod), gaps());
    expect(
      open.update(
        judgement(),
        gaps({ stale: ['Event'], whenLastCurrent: () => [pod] }),
      ),
    ).toMatchObject({
      status: 'warning',
      incidents: [pod],
      subjects: [{ status: 'warning' }],
    });
    expect(open.update(judgement(), gaps())).toMatchObject({
      status: 'healthy',
      incidents: [],
    });
  });

  it('holds an incident that ends just as a kind is lost', () => {
    const open = new OpenIncidents(builtIn.checks);
    open.update(judgement(pod), gaps());
    expect(
      open.update(judgement(), gaps({ stale: ['Node'] })).incidents,
    ).toEqual([pod]);
  });

  it('lets an incident end that did without the lost kind, but calls nothing healthy', () => {
    const open = new OpenIncidents(builtIn.checks);
    const blind = gaps({ stale: ['Node'] });
    open.update(judgement(pod), blind);
    expect(open.update(judgement(), blind)).toMatchObject({
      status: 'unknown',
      error: 'Could not keep reading Node.',
      incidents: [],
    });
  });

  it.each([
    ['/metrics', 'webhook-failure-rate'],
    ['/readyz', 'etcd-slow'],
    ['check:csr-pending', 'csr-pending'],
  ])(
    'holds only the incidents that rest on %s while that fails',
    (kind, check) => {
      const own = incident('Thing', check);
      const open = new OpenIncidents(builtIn.checks);
      open.update(judgement(own, pod), gaps());
      const blind = { ...judgement(), coverage: [{ kind, state: 'failed' }] };
      expect(open.update(blind, gaps()).incidents).toEqual([own]);
      expect(open.update(judgement(), gaps()).incidents).toEqual([]);
    },
  );

  it('holds an incident about a kind that could not be fetched', () => {
    const open = new OpenIncidents(builtIn.checks);
    open.update(judgement(pod), gaps());
    expect(
      open.update(judgement(), gaps({ unread: ['Pod'] })).incidents,
    ).toEqual([pod]);
  });

  it('opens no incident on stale objects, but does on current ones', () => {
    const stale = [
      incident('CertificateSigningRequest'),
      incident('Node', 'node-lease-stale'),
    ];
    const blind = gaps({ stale: ['CertificateSigningRequest', 'Lease'] });
    expect(
      new OpenIncidents(builtIn.checks).update(judgement(...stale, pod), blind)
        .incidents,
    ).toEqual([pod]);
    expect(
      new OpenIncidents(builtIn.checks).update(judgement(...stale), blind),
    ).toMatchObject({ status: 'unknown', subjects: [{ status: 'unknown' }] });
  });

  it('keeps an inherited incident, and when it began, until everything has been read', () => {
    const open = new OpenIncidents(builtIn.checks, [pod]);
    expect(
      open.update(judgement(), gaps({ unread: ['APIService'] })).incidents,
    ).toEqual([pod]);
    expect(open.firstSeen.get(pod.fingerprints[0])).toBe(Date.parse(pod.since));
    expect(open.update(judgement(), gaps()).incidents).toEqual([]);
    expect(open.firstSeen.size).toBe(0);
  });

  it('says what it cannot see even while an incident is open', () => {
    expect(
      new OpenIncidents(builtIn.checks).update(
        judgement(pod),
        gaps({ stale: ['Node'] }),
      ),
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
      const openIn = open => open.update(judgement(), gaps()).incidents;
      const open = new OpenIncidents(builtIn.checks, [inherited], {
        metrics: true,
      });
      const turnedOff = new OpenIncidents(builtIn.checks, [inherited], {
        metrics: true,
        checks: { [check]: { enabled: false } },
      });
      clock.mockReturnValue(minutes * 60_000 - 1);
      expect(openIn(open)).toEqual([inherited]);
      expect(openIn(turnedOff)).toEqual([]);
      clock.mockReturnValue(minutes * 60_000);
      expect(openIn(open)).toEqual([]);
    },
  );
});

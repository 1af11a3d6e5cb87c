import { watchCluster } from '@cluster-health/engine';
import { Refusal } from './PortalClient';
import { Pusher } from './Pusher';

jest.mock('@cluster-health/engine', () => ({
  ...jest.requireActual('@cluster-health/engine'),
  watchCluster: jest.fn(),
}));

const HOUR = 3_600_000;

/** A pusher that has begun to watch, with a portal whose clock is an hour behind. */
async function start(terms = {}) {
  const watches = [];
  watchCluster.mockImplementation((_, options, onReading) => {
    const watch = { options, onReading, stop: jest.fn(), currentAt: jest.fn() };
    watches.push(watch);
    return watch;
  });
  const receipt = () => ({ ticket: 't', now: Date.now() - HOUR });
  const given = { revision: '1', clusterHealth: {}, maxBytes: 1e6, ...terms };
  const portal = {
    terms: async () => ({ ...given, ...receipt() }),
    push: jest.fn(async () => receipt()),
  };
  const pusher = new Pusher({ server: 'https://cluster.test' }, portal);
  await pusher.push();
  return {
    pusher,
    portal,
    given,
    watches,
    read: (rows = [], changes = []) =>
      watches.at(-1).onReading({
        verdict: { status: 'healthy' },
        objects: { asOf: '', events: { rows, total: rows.length } },
        observedAt: Date.now(),
        changes,
      }),
    async sent() {
      portal.push.mockClear();
      await pusher.push();
      return portal.push.mock.lastCall?.[0];
    },
  };
}

describe('Pusher', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it("gives the age of the last proof, by the portal's clock", async () => {
    const { read, sent, watches } = await start();
    expect(await sent()).toBeUndefined();
    read();
    const readAt = Date.now();
    expect(await sent()).toMatchObject({
      reading: {},
      observedAt: readAt - HOUR,
    });
    jest.advanceTimersByTime(60_000);
    watches[0].currentAt.mockReturnValue(readAt + 1000);
    const beat = await sent();
    expect(beat.observedAt).toBe(readAt + 1000 - HOUR);
    expect(beat.reading).toBeUndefined();
  });

  it('reads the cluster anew when its own clock is set back', async () => {
    const { read, sent, watches } = await start();
    read();
    jest.setSystemTime(Date.now() - HOUR);
    expect(await sent()).toBeUndefined();
    expect(watches.map(({ stop }) => stop.mock.calls.length)).toEqual([1, 0]);
  });

  it('sends the reading again after a failure, unless the settings have changed', async () => {
    const { read, sent, portal, given, watches } = await start();
    read();
    await sent();
    portal.push.mockRejectedValueOnce(new Error('gone'));
    await expect(sent()).rejects.toThrow('gone');
    expect((await sent()).reading).toBeDefined();
    expect(watches).toHaveLength(1);

    given.revision = '2';
    given.clusterHealth = { platformNamespaces: ['mesh'] };
    portal.push.mockRejectedValueOnce(new Refusal(409, 'changed'));
    await expect(sent()).rejects.toThrow('409');
    expect(await sent()).toBeUndefined();
    expect(watches[1].options.platformNamespaces).toEqual(['mesh']);
  });

  it('keeps the changes of every reading until the portal has them', async () => {
    const { read, sent, portal } = await start();
    read([], [{ text: 'a' }]);
    read([], [{ text: 'b' }]);
    portal.push.mockRejectedValueOnce(new Error('gone'));
    await expect(sent()).rejects.toThrow('gone');
    expect((await sent()).changes).toEqual([{ text: 'a' }, { text: 'b' }]);
    expect((await sent()).changes).toEqual([]);
  });

  it('has the card say why a reading was refused, and tries it again later', async () => {
    const { read, sent, portal } = await start();
    read();
    portal.push.mockRejectedValueOnce(new Refusal(413, 'too large'));
    await expect(sent()).rejects.toThrow('413');
    expect((await sent()).reading.error).toContain('too large');
    jest.advanceTimersByTime(60_000);
    expect((await sent()).reading.verdict).toBeDefined();
  });

  it('judges nothing by settings that it does not know', async () => {
    const { portal, watches } = await start({
      clusterHealth: { checks: { a: { later: 1 } } },
    });
    expect(portal.push.mock.lastCall[0].reading.error).toContain(
      'checks.a.later',
    );
    expect(watches).toEqual([]);
  });

  it('cuts the tables of a reading that is too large', async () => {
    const { read, sent } = await start();
    read(Array(5000).fill('x'.repeat(500)));
    const { rows, total } = (await sent()).reading.objects.events;
    expect([rows.length, total]).toEqual([1000, 5000]);
  });
});

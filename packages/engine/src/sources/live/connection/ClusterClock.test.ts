import { ClusterClock } from './ClusterClock';

const NOON = Date.parse('2026-03-01T12:00:00Z');
const header = (time: number) => new Date(time).toUTCString();

describe('ClusterClock', () => {
  it('finds no offset in whole seconds and slow answers', () => {
    const clock = new ClusterClock();
    clock.observe(header(NOON), NOON + 900, NOON + 950);
    clock.observe(header(NOON), NOON - 100, NOON + 20_000);
    clock.observe('yesterday', NOON, NOON);
    clock.observe(undefined, NOON, NOON);
    expect(clock.offsetMs).toBe(0);
  });

  it.each([600_000, -600_000])(
    'finds an offset of %d ms, and its end',
    offset => {
      const clock = new ClusterClock();
      clock.observe(header(NOON + offset), NOON, NOON + 20);
      expect(Math.abs(clock.offsetMs - offset)).toBeLessThanOrEqual(1000);
      clock.observe(header(NOON), NOON, NOON + 20);
      expect(Math.abs(clock.offsetMs)).toBeLessThanOrEqual(1000);
    },
  );
});

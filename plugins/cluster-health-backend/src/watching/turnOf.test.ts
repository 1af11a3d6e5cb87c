import { performance } from 'node:perf_hooks';
import { turnOf } from './turnOf';

// A spy would sit on the one `performance` that all test files of a process share.
jest.mock('node:perf_hooks', () => ({
  performance: { eventLoopUtilization: jest.fn() },
}));

describe('turnOf', () => {
  const endless = new Promise(() => {});
  const busyFor = (turns: number) => {
    const seen = { turns: 0 };
    performance.eventLoopUtilization.mockImplementation(since => {
      if (since) seen.turns++;
      return {
        idle: 0,
        active: 0,
        utilization: seen.turns <= turns ? 1 : 0.1,
      };
    });
    return seen;
  };

  it('ends with the work', async () => {
    const seen = busyFor(Infinity);
    await turnOf(Promise.resolve(), 60_000);
    expect(seen.turns).toBe(0);
  });

  it.each([
    [0, 1],
    [3, 4],
    [Infinity, 10],
  ])(
    'gives slow work, in a process that is busy for %d turns, %d turns',
    async (busy, turns) => {
      const seen = busyFor(busy);
      await turnOf(endless, 1);
      expect(seen.turns).toBe(turns);
    },
  );
});

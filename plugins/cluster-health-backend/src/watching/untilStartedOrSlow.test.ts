import { performance } from 'node:perf_hooks';
import { untilStartedOrSlow } from './untilStartedOrSlow';

// A spy would sit on the one `performance` that all test files of a process share.
jest.mock('node:perf_hooks', () => ({
  performance: { eventLoopUtilization: jest.fn() },
}));

describe('untilStartedOrSlow', () => {
  const endless = new Promise(() => {});
  const busyFor = (periods: number) => {
    const seen = { periods: 0 };
    performance.eventLoopUtilization.mockImplementation(since => {
      if (since) seen.periods++;
      return {
        idle: 0,
        active: 0,
        utilization: seen.periods <= periods ? 1 : 0.1,
      };
    });
    return seen;
  };

  it('ends with the work', async () => {
    const seen = busyFor(Infinity);
    await untilStartedOrSlow(Promise.resolve(), 60_000);
    expect(seen.periods).toBe(0);
  });

  it.each([
    [0, 1],
    [3, 4],
    [Infinity, 10],
  ])(
    'gives slow work, in a process that is busy for %d periods, %d periods',
    async (busy, periods) => {
      const seen = busyFor(busy);
      await untilStartedOrSlow(endless, 1);
      expect(seen.periods).toBe(periods);
    },
  );
});

import { Deadline } from './Deadline';
import { Lane } from './Lane';
import { noticeStalls, ownTime } from './ownTime';

describe('our own lateness', () => {
  let running: AbortController;
  let stalledMs = 0;

  beforeEach(() => {
    jest.useFakeTimers({ doNotFake: ['performance', 'setImmediate'] });
    jest
      .spyOn(performance, 'now')
      .mockImplementation(() => Date.now() + stalledMs);
    running = new AbortController();
    noticeStalls(running.signal);
  });
  afterEach(() => {
    running.abort();
    jest.restoreAllMocks();
    jest.useRealTimers();
  });

  it('is left out of the time, during a stall and after it', () => {
    const start = ownTime();
    jest.advanceTimersByTime(1000);
    expect(ownTime() - start).toBe(1000);
    stalledMs += 60_000;
    expect(ownTime() - start).toBe(1050);
    jest.advanceTimersByTime(1000);
    expect(ownTime() - start).toBe(2025);
  });

  it('does not count towards a time-out while a cluster’s answer waits its turn', async () => {
    const expired = jest.fn();
    const lane = new Lane();
    void new Deadline(1000, expired, lane.clock);
    jest.advanceTimersByTime(400);
    const read = lane.read(() => {}, true);
    jest.advanceTimersByTime(60_000);
    await read;
    jest.advanceTimersByTime(550);
    expect(expired).not.toHaveBeenCalled();
    jest.advanceTimersByTime(100);
    expect(expired).toHaveBeenCalledTimes(1);
  });

  it('wakes no time-out meanwhile, nor afterwards one that was cancelled', async () => {
    const expired = jest.fn();
    const lane = new Lane();
    const timers = jest.getTimerCount();
    const [, cancelled] = ['kept', 'cancelled'].map(
      name => new Deadline(100, () => expired(name), lane.clock),
    );
    const read = lane.read(() => {}, true);
    jest.advanceTimersByTime(100);
    expect(jest.getTimerCount()).toBe(timers);
    cancelled.cancel();
    await read;
    jest.advanceTimersByTime(100);
    expect(expired.mock.calls).toEqual([['kept']]);
  });
});

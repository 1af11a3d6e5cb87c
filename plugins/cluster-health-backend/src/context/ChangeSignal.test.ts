import { mockServices } from '@backstage/backend-test-utils';
import { ChangeSignal } from './ChangeSignal';

describe('ChangeSignal', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('sends the first change at once, and a burst as one more signal', () => {
    const publish = jest.fn(() =>
      Promise.reject(new Error('No signals plugin')),
    );
    const signal = new ChangeSignal({ publish }, mockServices.logger.mock());
    const sentAfter = ms => {
      jest.advanceTimersByTime(ms);
      return publish.mock.calls.length;
    };
    signal.changed();
    expect(sentAfter(0)).toBe(1);
    signal.changed('details');
    expect(sentAfter(1000)).toBe(1);
    signal.changed();
    signal.changed();
    expect(sentAfter(0)).toBe(2);
    signal.changed();
    expect([sentAfter(249), sentAfter(1), sentAfter(60_000)]).toEqual([
      2, 3, 3,
    ]);
  });
});

import { Throttle } from './Throttle';

describe('Throttle', () => {
  const waits = (...times) => {
    const throttle = new Throttle(0.1, 250);
    return times.map(now => throttle.reserve(10, now));
  };

  it('lets nobody wait while the work stays within its share', () => {
    expect(waits(0, 100, 500)).toEqual([0, 0, 0]);
  });

  it('spaces out a rush, up to the longest wait, and recovers from it', () => {
    expect(waits(0, 0, 0, 0, 0, 350)).toEqual([0, 100, 200, 250, 250, 0]);
  });
});

import { DAY, HOUR, MINUTE, SECOND } from './durations';
import { timeFormat } from './timeFormat';

describe('timeFormat', () => {
  it.each([
    [2 * SECOND, 'now'],
    [-90 * SECOND, '90 seconds ago'],
    [-110 * MINUTE, '110 minutes ago'],
    [4 * HOUR - SECOND, 'in 4 hours'],
    [-3 * DAY, '3 days ago'],
  ])('tells an offset of %d ms as "%s"', (offset, text) => {
    expect(timeFormat('en').relative(offset)).toBe(text);
  });

  it("speaks the portal's language", () => {
    expect(timeFormat('de').duration(3 * HOUR)).toBe('3 Stunden');
  });
});

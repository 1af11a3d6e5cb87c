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

  it('leaves out only the present year', () => {
    const now = new Date(2031, 0, 2).getTime();
    const { brief } = timeFormat('en');
    expect(brief(now - DAY, now)).toMatch(/^Jan 1, 00:00:00/);
    expect(brief(now - 2 * DAY, now)).toMatch(/^Dec 31, 2030, 00:00:00/);
  });

  it("speaks the portal's language", () => {
    expect(timeFormat('de').duration(3 * HOUR)).toBe('3 Stunden');
  });
});

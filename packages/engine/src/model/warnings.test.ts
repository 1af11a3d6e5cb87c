import { Event } from './kinds/core';
import { isPassing } from './warnings';

describe('isPassing', () => {
  const NOW = Date.parse('2026-03-01T12:00:00Z');
  const passes = ({ kind = 'Pod', count = 1, ageSeconds = 5 }) =>
    isPassing(
      Event.shape({
        involvedObject: { kind },
        count,
        firstTimestamp: new Date(NOW - ageSeconds * 1000).toISOString(),
      }),
      NOW,
    );

  it('holds for a pod’s first warnings', () => {
    expect([{}, { count: 2 }].map(passes)).toEqual([true, true]);
  });

  it.each([{ count: 3 }, { ageSeconds: 120 }, { kind: 'Node' }])(
    'does not hold with %j',
    difference => expect(passes(difference)).toBe(false),
  );
});

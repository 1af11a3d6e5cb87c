import { gapsIn, last24Hours } from './observation';

const minutes = count => Date.parse('2026-03-01T00:00:00Z') + count * 60_000;
const span = (status, from, to) => ({
  status,
  from: minutes(from),
  to: minutes(to),
});

describe('last24Hours', () => {
  it('shows the worst status of each half hour, and never healthy over a gap', () => {
    const spans = [
      span('healthy', 10, 60),
      span('warning', 60, 61),
      span('critical', 61, 62),
      span('healthy', 62, 130),
      span('warning', 170, 175),
      span('healthy', 175, 200),
    ];
    expect(last24Hours(spans, minutes(10), minutes(200))).toBe(
      'hhch-wh'.padStart(48, '-'),
    );
  });

  it('leaves out what is older, and marks the time since the last news', () => {
    const spans = [span('critical', -5000, -3000), span('healthy', -3000, 30)];
    expect(last24Hours(spans, minutes(-5000), minutes(70))).toBe(
      '--'.padStart(48, 'h'),
    );
  });
});

describe('gapsIn', () => {
  it('keeps within the range', () => {
    const spans = [
      span('healthy', 0, 20),
      span('healthy', 30, 40),
      span('healthy', 90, 99),
    ];
    expect(gapsIn(spans, { from: minutes(10), to: minutes(50) })).toEqual([
      { from: minutes(20), to: minutes(30) },
      { from: minutes(40), to: minutes(50) },
    ]);
  });
});

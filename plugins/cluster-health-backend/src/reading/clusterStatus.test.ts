import { NotifyingFleet } from '../__testUtils__/NotifyingFleet';
import { diagnosis } from '../__testUtils__/verdicts';

jest.setTimeout(90_000);

describe('a cluster whose leases cannot be read', () => {
  it('is not said to be readable again because an incident sets its status', async () => {
    const fleet = await NotifyingFleet.create(
      { a: 'sre' },
      { unreadableAfterSeconds: 0, minSeverity: 'critical' },
    );
    const round = fleet.replica();
    const warning = diagnosis('x', { severity: 'warning' });
    const titlesAfter = async (incidents, forbidden) => {
      await fleet.report('a', incidents, { forbidden });
      await round();
      return fleet.sent.splice(0).map(each => each.title);
    };
    const title = 'a: The cluster cannot be read, so its health is unknown';

    expect(await titlesAfter([], ['Lease'])).toEqual([title]);
    expect(await titlesAfter([warning], ['Lease'])).toEqual([]);
    expect(await titlesAfter([warning], [])).toEqual([`Resolved: ${title}`]);
    expect(await titlesAfter([warning], ['Lease'])).toEqual([title]);
  });
});

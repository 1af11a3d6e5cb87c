// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- nothing outside shows that a slot was reserved
import { Throttle } from '../../packages/engine/src/monitor/Throttle';
import { failCsv, Lab, waitFor } from '../lab';
import { CSV_FAILED, HEALTHY } from './__testUtils__/matchers';
import { Observer } from './__testUtils__/Observer';
import { warning } from './__testUtils__/warning';

let lab: Lab;

beforeAll(async () => {
  lab = await Lab.start({ apis: ['olm'] });
});
afterAll(async () => {
  Observer.stopAll();
  await lab?.stop();
});

const reserve = jest.spyOn(Throttle.prototype, 'reserve');
// A slow probe, or the clock, would bring a judgement of its own.
const timings = { probe: 600_000, rejudge: 600_000 };

async function warnAndAwaitBooking(name) {
  reserve.mockClear();
  await lab.admin.apply(warning('default', name));
  await waitFor(() => expect(reserve).toHaveBeenCalled());
}

/** Books the throttle of the next hours, through a cluster whose judgement seems to take one. */
async function fillTheQueue() {
  const now = performance.now.bind(performance);
  let skipped = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => now() + skipped);
  const run = () => {
    skipped += 3600_000;
    return [];
  };
  const costly = new Observer(lab.connection(), {
    timings,
    extraChecks: [{ id: 'slow', subject: 'workloads', graceSeconds: 0, run }],
  });
  await costly.sees(HEALTHY);
  await warnAndAwaitBooking('first');
  costly.watch.stop();
}

it('lets a warning wait in a busy process, without calling the verdict current, but no other change', async () => {
  await fillTheQueue();
  const observer = new Observer(lab.connection(), {
    timings: { ...timings, silence: 10_000 },
  });
  await observer.sees(HEALTHY);
  await observer.isSettled();

  await warnAndAwaitBooking('second');
  const heldAt = Date.now();
  await waitFor(() =>
    expect(observer.watch.cluster.provedAt).toBeGreaterThan(heldAt),
  );
  expect(observer.latest.objects.events.total).toBe(1);
  expect(observer.watch.currentAt()).toBeLessThanOrEqual(heldAt);

  await failCsv(lab);
  const { objects } = await observer.sees(CSV_FAILED);
  expect(objects.events.total).toBe(2);
  await observer.isCurrentAfter(heldAt);
});

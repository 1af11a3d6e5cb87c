// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- nothing outside can hold the queue up
import { processQueue } from '../../packages/engine/src/sources/live/queue/WorkQueue';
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

it('gets stale while its work waits in the queue, blames nothing on the cluster, and then catches up', async () => {
  const timings = { behind: 1000, silence: 3000, patience: 1000 };
  const observer = new Observer(lab.connection(), { timings });
  await observer.sees(HEALTHY);
  await observer.isSettled();

  const add = jest.spyOn(processQueue, 'add').mockImplementation(() => {});
  const heldAt = Date.now();
  const before = observer.readings.length;
  await lab.admin.apply(warning('default', 'waiting'));
  await failCsv(lab);
  await waitFor(() => expect(Date.now() - heldAt).toBeGreaterThan(5000));
  expect(observer.readings).toHaveLength(before);
  expect(observer.watch.currentAt()).toBeLessThanOrEqual(heldAt);
  const { feeds, client } = observer.watch.cluster;
  expect(feeds.filter(feed => feed.status.lost)).toEqual([]);

  add.mockRestore();
  processQueue.add(client.lane);
  await observer.sees(CSV_FAILED);
  await waitFor(() => expect(observer.latest.objects.events.total).toBe(1));
  await observer.isCurrentAfter(heldAt);
  expect(observer.verdicts).toHaveLength(observer.readings.length);
  expect(observer.verdicts.filter(each => each.blindSpot)).toEqual([]);
});

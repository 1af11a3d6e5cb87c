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
  const timings = { behind: 4000, silence: 3000, patience: 1000 };
  const observer = new Observer(lab.connection(), { timings });
  await observer.sees(HEALTHY);
  await observer.isSettled();

  const add = jest.spyOn(processQueue, 'add').mockImplementation(() => {});
  const heldAt = Date.now();
  const before = observer.readings.length;
  await lab.admin.apply(warning('default', 'waiting'));
  await failCsv(lab);
  const longEnough = timings.silence + timings.behind + 1000;
  await waitFor(() => expect(Date.now() - heldAt).toBeGreaterThan(longEnough));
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

it('stays current up to the first change while that waits to be judged', async () => {
  const observer = new Observer(lab.connection(), {
    timings: { silence: 3000 },
  });
  await observer.sees({});
  await observer.isSettled();
  const { watch } = observer;
  const isProvedAfter = time =>
    waitFor(() => expect(watch.cluster.provedAt()).toBeGreaterThan(time));
  const quietAt = Date.now();
  await isProvedAfter(quietAt);

  const examine = jest
    .spyOn(watch, 'examineNow')
    .mockReturnValue(new Promise(() => {}));
  await lab.admin.apply(warning('default', 'unjudged'));
  await waitFor(() => expect(examine).toHaveBeenCalled());
  const changedAt = Date.now();
  await isProvedAfter(changedAt);
  expect(watch.currentAt()).toBeGreaterThan(quietAt);
  expect(watch.currentAt()).toBeLessThanOrEqual(changedAt);
});

it('does not leave a passing warning to the routine judgement when it comes during another', async () => {
  const observer = new Observer(lab.connection(), {
    timings: { rejudge: 3_600_000, probe: 3_600_000, metrics: 3_600_000 },
  });
  await observer.sees({});
  await observer.isSettled();
  const { watch } = observer;
  const conclude = watch.conclude.bind(watch);
  const judgements = jest
    .spyOn(watch, 'conclude')
    .mockImplementationOnce(examination => {
      watch.cluster.noteChange('passing');
      return conclude(examination);
    });
  watch.cluster.noteChange();
  await waitFor(() => expect(judgements.mock.calls.length).toBeGreaterThan(1));
});

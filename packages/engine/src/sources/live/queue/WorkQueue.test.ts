import { setImmediate as nextTurn } from 'node:timers/promises';
import { Lane } from './Lane';
import { WorkQueue } from './WorkQueue';

/** A queue whose clock moves only by what its steps say that they cost. */
function setUp() {
  const clock = { now: 0 };
  const queue = new WorkQueue(() => clock.now);
  const done: string[] = [];
  const cluster = (name: string, costMs = 1) => {
    const lane = new Lane(queue);
    const step = (urgent = false) =>
      lane.run(() => {
        clock.now += costMs;
        done.push(name);
      }, urgent);
    const steps = (count: number, urgent = false) =>
      Promise.all(Array.from({ length: count }, () => step(urgent)));
    return { lane, step, steps };
  };
  const countOf = (name: string, first = Infinity) =>
    done.slice(0, first).filter(each => each === name).length;
  return { clock, queue, done, cluster, countOf };
}

describe('WorkQueue', () => {
  it('has one entry for a cluster, however much it has to do, and tells its wait', async () => {
    const { clock, queue, cluster } = setUp();
    const work = [cluster('a').steps(1000), cluster('b').step()];
    clock.now += 70;
    expect([queue.depth, queue.waitMs]).toEqual([2, 70]);
    await Promise.all(work);
    expect([queue.depth, queue.waitMs]).toEqual([0, 0]);
  });

  it('shares time, not steps, so that a costly cluster holds up no other', async () => {
    const { cluster, countOf } = setUp();
    await Promise.all([
      cluster('costly', 50).steps(10),
      cluster('cheap', 1).steps(500),
    ]);
    expect(countOf('costly', 204)).toBe(4);
  });

  it('gives no credit for the time in which a cluster had nothing to do', async () => {
    const { cluster, done, countOf } = setUp();
    const [busy, quiet] = [cluster('busy'), cluster('quiet')];
    await busy.steps(100);
    done.length = 0;
    await Promise.all([busy.steps(20), quiet.steps(20)]);
    expect(countOf('busy', 20)).toBeGreaterThanOrEqual(9);
  });

  it('puts a cluster that may be changing status first, also one that is already waiting', async () => {
    const { cluster, done } = setUp();
    const work = Array.from({ length: 500 }, () => cluster('routine').step());
    const hurried = cluster('hurried');
    work.push(hurried.step(), cluster('urgent').step(true));
    hurried.lane.hurry();
    await Promise.all(work);
    expect(done.slice(0, 3)).toEqual(['hurried', 'urgent', 'routine']);
  });

  it('starves no cluster, however much is urgent', async () => {
    const { cluster, countOf } = setUp();
    await Promise.all([
      cluster('urgent', 10).steps(200, true),
      cluster('routine', 10).steps(200),
    ]);
    expect(countOf('routine', 10)).toBe(0);
    expect(countOf('routine', 110)).toBe(20);
  });

  it('gives the event loop a turn after a few milliseconds', async () => {
    const { cluster, done } = setUp();
    const all = Array.from({ length: 100 }, () => cluster('any', 2).step());
    for (let before = 0; before < all.length; before = done.length) {
      await nextTurn();
      expect(done.length - before).toBeLessThanOrEqual(3);
    }
  });

  it('pauses a long task for the event loop, and ends it before it begins another', async () => {
    const { clock, cluster, done } = setUp();
    function* long(name) {
      for (let count = 0; count < 50; count++) {
        clock.now++;
        done.push(name);
        yield;
      }
      return name;
    }
    const tasks = ['a', 'b'].map(name =>
      cluster(name).lane.run(long(name), true),
    );
    await nextTurn();
    expect(done).toHaveLength(5);
    expect(await Promise.all(tasks)).toEqual(['a', 'b']);
    expect(done.join('')).toBe('a'.repeat(50) + 'b'.repeat(50));
  });

  it('takes longer turns while the event loop does, within a bound', async () => {
    const { clock, cluster, done } = setUp();
    const work = cluster('a').steps(100);
    clock.now += 1000;
    await nextTurn();
    expect(done).toHaveLength(15);
    await work;
  });

  it('judges after what has come meanwhile, but not after all of a flood', async () => {
    const { cluster, done } = setUp();
    const { lane, step, steps } = cluster('read');
    const judge = () => lane.runLast(() => done.push('judge'), true);
    await Promise.all([judge(), steps(3)]);
    expect(done.splice(0)).toEqual(['read', 'read', 'read', 'judge']);

    const judged = judge();
    for (let count = 0; count < 20; count++)
      void lane.run(() => void step(), true);
    const flood = () => !done.includes('judge') && void lane.run(flood, true);
    flood();
    await judged;
    expect(done.indexOf('judge')).toBe(20);
  });

  it('goes on after a step that throws', async () => {
    const { lane, step } = setUp().cluster('a');
    const failed = lane.run(() => JSON.parse('{'), false);
    await expect(failed).rejects.toThrow(/JSON/);
    await step();
  });

  describe('with a request under way', () => {
    beforeEach(() => jest.useFakeTimers({ doNotFake: ['setImmediate'] }));
    afterEach(() => jest.useRealTimers());

    it('stands back until it has ended', async () => {
      const { queue, cluster, done } = setUp();
      const end = queue.giveWay();
      const work = cluster('a').step(true);
      for (let turn = 0; turn < 10; turn++) await nextTurn();
      expect(done).toEqual([]);
      end();
      await work;
    });

    it('keeps half of the time if it never ends', async () => {
      const { clock, queue, cluster, done } = setUp();
      queue.giveWay();
      void cluster('a', 10).steps(100);
      while (done.length < 100) {
        await nextTurn();
        while (jest.getTimerCount()) {
          clock.now++;
          jest.advanceTimersByTime(1);
        }
      }
      expect(clock.now).toBeGreaterThan(1900);
      expect(clock.now).toBeLessThanOrEqual(2100);
    });
  });

  it.each([
    ['list', 32],
    ['judgement', 16],
  ])(
    'admits a bounded number of each %s, and the next when one ends',
    async (sort, limit) => {
      jest.useFakeTimers({ doNotFake: ['setImmediate'] });
      const { clock, queue, cluster } = setUp();
      const ends: (() => void)[] = [];
      for (let count = 0; count < 500; count++)
        void cluster('a').lane.admit(
          sort,
          () => new Promise<void>(end => ends.push(end)),
        );
      await nextTurn();
      expect(ends).toHaveLength(limit);
      clock.now += 70;
      expect([queue.depth, queue.waitMs]).toEqual([500 - limit, 70]);
      ends[0]();
      await nextTurn();
      expect(ends).toHaveLength(limit + 1);
      // Servers that do not answer make room.
      await jest.advanceTimersByTimeAsync(1000);
      await nextTurn();
      expect(ends).toHaveLength(2 * limit + 1);
      jest.useRealTimers();
    },
  );
});

import { Event } from '../../../model/kinds/core';
import { Pod } from '../../../model/kinds/workloads';
import { trim } from '../../../model/trim';
import { EVENT_LIMIT, ObjectStore } from './ObjectStore';

function event(namespace: string, second: number) {
  const lastTimestamp = new Date(second * 1000).toISOString();
  return trim(Event, {
    metadata: { namespace, name: `e${second}` },
    type: 'Warning',
    reason: 'BackOff',
    lastTimestamp,
  });
}

describe('ObjectStore', () => {
  it('keeps what two clusters share once, and what differs apart', () => {
    const [first, second] = [new ObjectStore(Event), new ObjectStore(Event)];
    first.put(event('a', 1));
    first.put(event('a', 2));
    first.offerAsModel();
    second.put(event('a', 1));
    second.put({ ...event('a', 2), count: 7 });

    expect(second.objects.get('a/e1')).toBe(first.objects.get('a/e1'));
    expect(second.objects.get('a/e2')).toMatchObject({ count: 7 });
    expect(first.objects.get('a/e2')).toEqual(event('a', 2));
  });

  it('thins a flood of events from its oldest, and spares the rest', () => {
    const store = new ObjectStore(Event);
    store.put(event('quiet', 0));
    for (let second = 1; second <= 3 * EVENT_LIMIT; second++)
      store.put(event('noisy', second));

    expect(store.thinned).toBe(true);
    expect(store.objects.size).toBeLessThanOrEqual(EVENT_LIMIT);
    expect(
      ['quiet/e0', 'noisy/e1', `noisy/e${3 * EVENT_LIMIT}`].map(key =>
        store.objects.has(key),
      ),
    ).toEqual([true, false, true]);
  });

  it('stays within the limit when no two events are alike', () => {
    const store = new ObjectStore(Event);
    for (let second = 0; second <= EVENT_LIMIT; second++)
      store.put(event(`ns${second}`, second));
    expect(store.objects.size).toBe(0.8 * EVENT_LIMIT + 1);
  });

  it('refuses more of another kind than it may hold, since a part would mislead', () => {
    const store = new ObjectStore(Pod);
    const put = (index: number) =>
      store.put(trim(Pod, { metadata: { name: `p${index}` } }));
    for (let index = 0; index < 5000; index++) put(index);
    expect(put(0)).toBeDefined();
    expect(() => put(5000)).toThrow(/more than 5000 objects of kind Pod/);
  });
});

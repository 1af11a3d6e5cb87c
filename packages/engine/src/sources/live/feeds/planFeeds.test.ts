import { Deployment } from '../../../model/kinds/workloads';
import { builtIn } from '../../../packs';
import { planFeeds } from './planFeeds';

describe('planFeeds', () => {
  const namespaces = (count: number) =>
    Array.from({ length: count }, (_, index) => `ns-${10 + index}`);
  const plan = (count: number, running = []) =>
    planFeeds(
      builtIn,
      namespaces(count).map(namespace => ({ kind: Deployment, namespace })),
      running,
    ).filter(each => each.kind === Deployment);

  it('keeps the feed of many namespaces when one more is asked for', () => {
    const running = plan(10);
    expect(plan(11, running)).toEqual([
      ...running,
      { kind: Deployment, namespace: 'ns-20' },
    ]);
  });

  it.each([9, 16])('replaces that feed of 10 to serve %i', count => {
    expect(plan(count, plan(10))).toMatchObject([
      { namespaces: namespaces(count) },
    ]);
  });
});

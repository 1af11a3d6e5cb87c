import { EndpointSlice, Service } from '../../../model/kinds/apiServer';
import { Deployment } from '../../../model/kinds/workloads';
import { builtIn } from '../../../packs';
import { keptOf } from './FeedQuery';
import { queryPath } from './paths';
import { planFeeds } from './planFeeds';

describe('planFeeds', () => {
  const namespaces = (count: number) =>
    Array.from({ length: count }, (_, index) => `ns-${10 + index}`);
  const inNamespaces = (count: number) =>
    namespaces(count).map(namespace => ({ kind: Deployment, namespace }));
  const plan = (count: number, running = []) =>
    planFeeds(builtIn, inNamespaces(count), running).filter(
      each => each.kind === Deployment,
    );

  it('keeps the feed of many namespaces when one more is asked for', () => {
    const running = plan(10);
    expect(plan(11, running)).toEqual([
      ...running,
      { kind: Deployment, namespace: 'ns-20' },
    ]);
  });

  it.each([9, 16])('replaces that feed of 10 to serve %i', count => {
    const feeds = plan(count, plan(10));
    expect(feeds[0].parts.filter(each => each.namespace)).toHaveLength(count);
    expect(feeds).toMatchObject([
      { parts: expect.arrayContaining(inNamespaces(count)) },
    ]);
  });
});

describe('the backends of webhooks', () => {
  const labelsOf = name => ({ 'kubernetes.io/service-name': name });
  const plan = (count, running) =>
    planFeeds(
      builtIn,
      Array.from({ length: count }, (_, index) => {
        const [namespace, name] = [`ns-${index}`, index ? 'api' : 'hook'];
        return [
          { kind: Service, namespace, name },
          { kind: EndpointSlice, namespace, labels: labelsOf(name) },
        ];
      }).flat(),
      running,
    ).filter(({ kind }) => kind === Service || kind === EndpointSlice);

  it('are read one by one while they are few', () => {
    expect(plan(5)).toHaveLength(10);
  });

  it('keep their feeds when a few go', () => {
    expect(plan(37, plan(40))).toEqual(plan(40));
    expect(plan(20, plan(40))).toEqual(plan(20));
  });

  it('take two feeds when they are many, which keep nothing else', () => {
    const feeds = plan(40);
    const keeping = (namespace, name) =>
      feeds.filter(feed =>
        keptOf(feed, { metadata: { namespace, name, labels: labelsOf(name) } }),
      ).length;

    expect(feeds.map(each => decodeURIComponent(queryPath(each, {})))).toEqual([
      '/api/v1/services?',
      '/apis/discovery.k8s.io/v1/endpointslices?labelSelector=kubernetes.io/service-name+in+(hook,api)',
    ]);
    expect([keeping('ns-0', 'hook'), keeping('ns-39', 'api')]).toEqual([2, 2]);
    expect([keeping('ns-0', 'api'), keeping('other', 'api')]).toEqual([0, 0]);
  });
});

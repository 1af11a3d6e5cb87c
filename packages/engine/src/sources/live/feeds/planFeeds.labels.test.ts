import { Registry } from '../../../core/Registry';
import { Deployment, StatefulSet } from '../../../model/kinds/workloads';
import { keptOf } from './FeedQuery';
import { queryPath } from './paths';
import { planFeeds } from './planFeeds';

const registry = new Registry(
  [{ app: 'one' }, { app: 'two', tier: 'main' }, { 'k8s-app': 'three' }].map(
    labels => ({ checks: [], components: [{ labels: [labels] }] }),
  ),
);
const inNamespaces = count =>
  Array.from({ length: count }, (_, index) =>
    [Deployment, StatefulSet].map(kind => ({
      kind,
      namespace: `space-${index}`,
    })),
  ).flat();
const pathsOf = feeds =>
  feeds.map(each =>
    decodeURIComponent(queryPath(each, {})).replaceAll('+', ' '),
  );

it('reads the workloads that packs know by label in one feed for each label', () => {
  expect(pathsOf(planFeeds(registry, inNamespaces(1)))).toEqual([
    '/apis/apps/v1/deployments?labelSelector=app in (one,two)',
    '/apis/apps/v1/deployments?labelSelector=k8s-app in (three)',
    '/apis/apps/v1/statefulsets?',
    '/apis/apps/v1/namespaces/space-0/deployments?',
  ]);
});

it('folds them into the feed of many namespaces, which keeps nothing else', () => {
  const feeds = planFeeds(registry, inNamespaces(6));
  const isKept = (namespace, labels) =>
    keptOf(feeds[0], { metadata: { name: 'any', namespace, labels } }) !==
    undefined;

  expect(pathsOf(feeds)).toEqual([
    '/apis/apps/v1/deployments?',
    '/apis/apps/v1/statefulsets?',
  ]);
  expect(isKept('space-5', {})).toBe(true);
  expect(isKept('other', { app: 'two', tier: 'main' })).toBe(true);
  expect(isKept('other', { app: 'two' })).toBe(false);
});

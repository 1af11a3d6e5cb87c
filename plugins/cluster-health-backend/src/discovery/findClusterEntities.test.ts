import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { clusterEntities } from '../catalog/clusterEntities';
import { findClusterEntities } from './findClusterEntities';

it("takes the owner from the catalog module's entity with a derived name, and from no file's", async () => {
  const relations = [{ type: 'ownedBy', targetRef: 'group:default/sre' }];
  const entities = clusterEntities(
    [{ name: 'arn:eks/a' }, { name: 'arn:eks/b' }],
    () => 'sre',
  ).map(each => ({ ...each, relations }));
  entities[1].metadata.annotations['backstage.io/managed-by-origin-location'] =
    'url:https://git.test/catalog-info.yaml';
  const entityOf = await findClusterEntities(
    { auth: mockServices.auth(), catalog: catalogServiceMock({ entities }) },
    { entryOf: () => undefined },
  );
  expect(entityOf('arn:eks/a').owner).toBe('group:default/sre');
  expect(entityOf('arn:eks/b')).toEqual({ entityRef: expect.any(String) });
});

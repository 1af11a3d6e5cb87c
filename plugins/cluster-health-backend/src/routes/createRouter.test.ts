import { ConfigReader } from '@backstage/config';
import { apiDescription, checkAnswer } from '../__testUtils__/apiDescription';
import { createRouter } from './createRouter';

// `startPlugin` holds every answer in every test to the description.
describe('openapi.yaml', () => {
  it('describes every route, and no other', () => {
    const served = createRouter({ config: new ConfigReader({}) })
      .stack.flatMap(layer => layer.handle.stack ?? [])
      .filter(({ route }) => route && route.path !== '/openapi.json')
      .flatMap(({ route }) =>
        Object.keys(route.methods).map(
          method => `${method} ${route.path.replace(/:(\w+)/g, '{$1}')}`,
        ),
      );
    const described = Object.entries(apiDescription.paths).flatMap(
      ([path, methods]) =>
        Object.keys(methods).map(method => `${method} ${path}`),
    );
    expect(described.sort()).toEqual(served.sort());
  });

  it('refuses an answer of the wrong shape', () => {
    const answer = {
      status: 200,
      body: { clusters: [{ name: 'a', status: 'fine' }] },
    };
    expect(() => checkAnswer('get', '/clusters', answer)).toThrow(
      'does not fit',
    );
  });
});

import { SuppliedCluster } from '@cluster-health/backstage-plugin-cluster-health-node';
import { readExample, readExampleEntities } from './readExample';

/** The moment at which the files in examples/clusters are set. */
const CAPTURED_AT = Date.parse('2026-03-02T12:00:00Z');
const TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z/g;

/** The example clusters, with every time in them moved so that they are set at `now`. */
export function exampleFleet(now: number): SuppliedCluster[] {
  const moved = (time: string) =>
    new Date(Date.parse(time) + now - CAPTURED_AT).toISOString();
  return readExampleEntities('catalog/fleet.yaml')
    .filter(entity => entity.spec?.type === 'kubernetes-cluster')
    .map(({ metadata: { name, labels, links }, spec }) => ({
      name,
      owner: String(spec?.owner),
      environment: labels?.environment,
      consoleUrl: links?.[0].url,
      access: {
        type: 'example',
        dump: readExample(`clusters/${name}.yaml`).replace(TIMESTAMP, moved),
      },
    }));
}

import fc from 'fast-check';
import {
  cluster,
  headlines,
  judgeObjects,
} from '../__testUtils__/judgeObjects';
import {
  app,
  catalog,
  csr,
  csv,
  is,
  lease,
  node,
  OLD,
  olm,
  podName,
  service,
  warning,
  webhook,
} from '../__testUtils__/objects';
import { scenarios } from '../__testUtils__/scenarios';

const RUNS = { seed: 20260301, numRuns: 4 };
const everyScenario = Object.values(scenarios)
  .flat()
  // A bystander would make its kind read.
  .filter(({ unread }) => !unread)
  .map(({ name, objects, probes, noReadyNode }) => [
    name,
    cluster(objects),
    { probes },
    noReadyNode,
  ]);

const word = fc.stringMatching(/^[a-z]{4,8}x$/);

function bystanders(name) {
  const id = `${name}-space/${name}`;
  return [
    node(`${name}-node`),
    app(id, [is.ready(), is.ready()], { spec: { nodeName: `${name}-node` } }),
    service(id, true),
    webhook(`${name}-hook`, id),
    lease(id, `${podName(name)}_id`, 0),
    csv(`${id}.v1.0.0`, [['Succeeded', OLD]]),
    olm('OperatorGroup', id),
    catalog(id, 'READY'),
    csr(
      `${name}-request`,
      'kubelet-serving',
      `system:node:${name}-node`,
      30,
      'Issued',
    ),
    warning(
      'Pod',
      `${name}-space/${podName(name)}`,
      'Unhealthy',
      'Readiness probe failed',
      { count: 2, from: 50, to: 49 },
    ),
  ].flat(2);
}

/** The names that the scenarios chose, as against those that Kubernetes and OLM fix. */
const CHOSEN = [
  'node-a',
  'node-b',
  'node-c',
  'tools',
  'shop',
  'tenant',
  'cache',
  'queue',
  'sync',
  'audit',
  'cart',
  'ledger',
  'usage',
  'resolver',
  'preview',
  'first',
  'second',
  'third',
];

function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [...path, key],
    ...pathsIn(inner, [...path, key]),
  ]);
}

describe.each(everyScenario)('%s', (_name, objects, options, noReadyNode) => {
  const verdict = judgeObjects(objects, options);

  it('is judged alike in any order', () => {
    fc.assert(
      fc.property(
        fc.shuffledSubarray(objects, { minLength: objects.length }),
        shuffled => {
          expect(judgeObjects(shuffled, options)).toEqual(verdict);
        },
      ),
      RUNS,
    );
  });

  it('is judged alike among healthy bystanders', () => {
    const checks = ({ incidents }) =>
      incidents.map(
        each =>
          `${each.severity} ${each.check} ${each.cause.name} ${each.symptomCount}`,
      );
    fc.assert(
      fc.property(
        fc.uniqueArray(word, { minLength: 1, maxLength: 3 }),
        names => {
          expect(
            checks(
              judgeObjects(
                [
                  ...objects,
                  ...names
                    .flatMap(bystanders)
                    .filter(each => !noReadyNode || each.kind !== 'Node'),
                ],
                options,
              ),
            ),
          ).toEqual(checks(verdict));
        },
      ),
      RUNS,
    );
  });

  it('is judged alike under other names', () => {
    fc.assert(
      fc.property(
        fc.uniqueArray(word, {
          minLength: CHOSEN.length,
          maxLength: CHOSEN.length,
        }),
        names => {
          const rename = value =>
            JSON.parse(
              JSON.stringify(value).replace(
                new RegExp(
                  `\\b(${CHOSEN.join('|')})(?![a-zA-Z\\d]|-troubles)`,
                  'g',
                ),
                old => names[CHOSEN.indexOf(old)],
              ),
            );
          expect(headlines(judgeObjects(rename(objects), options))).toEqual(
            rename(headlines(verdict)).sort(),
          );
        },
      ),
      RUNS,
    );
  });

  it('survives fields that are missing, null or of the wrong type', () => {
    const paths = pathsIn(objects).filter(
      path => path.length > 1 && !/^(kind|apiVersion)$/.test(path[1]),
    );
    const damage = fc.tuple(
      fc.constantFrom(...paths),
      fc.constantFrom(
        undefined,
        null,
        '',
        0,
        1e300,
        [],
        [null],
        {},
        'constructor',
      ),
    );
    fc.assert(
      fc.property(
        fc.array(damage, { minLength: 10, maxLength: 60 }),
        changes => {
          const damaged = JSON.parse(JSON.stringify(objects));
          for (const [path, value] of changes) {
            const parent = path
              .slice(0, -1)
              .reduce((inner, key) => inner?.[key], damaged);
            if (parent && typeof parent === 'object')
              parent[path.at(-1)] = structuredClone(value);
          }
          expect(
            judgeObjects(damaged, options).coverage.filter(
              each => each.state === 'failed',
            ),
          ).toEqual([]);
        },
      ),
      { ...RUNS, numRuns: 10 },
    );
  });
});

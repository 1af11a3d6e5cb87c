import { cluster, headlines, stateOf } from '../../__testUtils__/judgeObjects';
import {
  app,
  condition,
  is,
  NOW,
  object,
  podName,
} from '../../__testUtils__/objects';
import { Registry } from '../../core/Registry';
import { refOf } from '../../core/refs';
import { judge } from '../../judge/judge';
import { complaintsOf } from '../../model/conventions';
import { defineResource } from '../../model/defineResource';
import { Deployment } from '../../model/kinds/workloads';
import { resourceCheck } from '../../model/resourceCheck';
import { builtIn } from '..';

const Key = defineResource({
  kind: 'Key',
  apiVersion: 'example.com/v1',
  read: 'poll',
});
const registry = new Registry([
  ...builtIn.packs,
  {
    id: 'keeper',
    title: 'Keeper',
    kinds: [Key],
    checks: [
      resourceCheck({ id: 'key-unready', subject: 'secrets', kinds: [Key] }),
    ],
    components: [
      {
        name: 'Keeper',
        subject: 'secrets',
        labels: [{ app: 'keeper' }],
        effect: 'no key is issued',
        severity: 'critical',
        neededBy: state =>
          state
            .known(Key)
            .filter(each => complaintsOf(Key, each, state.now).length)
            .map(refOf),
        mustExist: Deployment,
      },
    ],
  },
]);
const key = object('example.com/v1', 'Key', 'shop/api', {
  status: { conditions: [condition('Ready', 'False', 30)] },
});
const verdictOf = (...objects) =>
  judge(stateOf(cluster(objects), undefined, { registry }), NOW);
const POD = `Pod anywhere/${podName('keeper')}`;

it.each([
  ['is well', [app('anywhere/keeper', [is.ready()])], []],
  ['is restarting', [app('anywhere/keeper', [is.unready(2)])], []],
  ['is scaled to zero, and not needed', [app('anywhere/keeper', [])], []],
  [
    'has one pod of two crashing',
    [app('anywhere/keeper', [is.crashing(60), is.ready()])],
    [`warning pod-crashing ${POD}`],
  ],
  [
    'crashes',
    [app('anywhere/keeper', [is.crashing(60)]), key],
    [`critical pod-crashing ${POD}`],
  ],
  [
    'is refused its pods',
    [
      app('anywhere/keeper', [], {
        replicas: 1,
        refused: 'exceeded quota: small',
      }),
      key,
    ],
    ['critical pods-not-created Deployment anywhere/keeper'],
  ],
  [
    'is scaled to zero',
    [app('anywhere/keeper', []), key],
    ['critical workload-down Deployment anywhere/keeper'],
  ],
  ['is absent', [key], ['critical workload-down Component Keeper']],
])("judges a pack's component that %s", (_, objects, expected) => {
  const verdict = verdictOf(...objects);

  expect(headlines(verdict)).toEqual(expected);
  expect(
    verdict.subjects.find(each => each.subject === 'secrets')?.status,
  ).toBe(expected[0]?.split(' ')[0]);
});

it("tells a component's effect in the title of its cause", () => {
  const [incident] = verdictOf(
    app('anywhere/keeper', [is.crashing(60)]),
    key,
  ).incidents;

  expect(incident.title).toMatch(/is crash-looping, so no key is issued$/);
  expect(incident.symptoms.map(each => each.check)).toEqual([
    'workload-down',
    'key-unready',
  ]);
});

import {
  cluster,
  judgeObjects,
  stateOf,
} from '../../__testUtils__/judgeObjects';
import {
  app,
  condition,
  is,
  NOW,
  object,
  service,
} from '../../__testUtils__/objects';
import { ClusterState } from '../../core/ClusterState';
import { nameOfKind } from '../../core/Kind';
import { judge } from '../../judge/judge';
import { APIService } from '../../model/kinds/apiServer';
import { trim } from '../../model/trim';
import { conditionCheck } from './conditionCheck';
import { customKind } from './customKind';
import { registryFor } from '../registryFor';

const RULE = {
  id: 'vault-sealed',
  apiVersion: 'example.com/v1',
  kind: 'Vault',
  condition: 'Ready',
  status: 'False',
  graceSeconds: 60,
  severity: 'warning',
};
const KNATIVE = { apiVersion: 'serving.knative.dev/v1', kind: 'Service' };

const resource = (status, { apiVersion, kind } = RULE) =>
  object(apiVersion, kind, 'shop/cart', {
    status: {
      conditions: [condition('Ready', status, 30, 'Sealed', 'sealed')],
    },
  });

/** As from a live cluster that serves example.com/v1. */
function judgeWith(changes, { found = [], covered, others = [], checks } = {}) {
  const rule = { ...RULE, ...changes };
  const kind = customKind(rule);
  const extraChecks = [conditionCheck(rule)];
  const state = stateOf(
    cluster([
      object('apiregistration.k8s.io/v1', 'APIService', 'v1.example.com'),
      others,
    ]),
    trim,
    { extraChecks },
  );
  for (const raw of found) state.put(kind, trim(kind, raw));
  if (covered)
    state.cover({ ...nameOfKind(kind), state: covered, detail: 'No right.' });
  return judge(state, NOW, { checks });
}

describe('a rule that can never fire', () => {
  const absent = { covered: 'absent' };
  const present = { found: [resource('True')] };

  it.each([
    [{ kind: 'Valt' }, absent, 'no resource “valts”'],
    [
      { apiVersion: 'example.com/v1beta1' },
      absent,
      'serves example.com/v1, but not example.com/v1beta1',
    ],
    [
      { apiVersion: 'exmaple.com/v1' },
      absent,
      'serves example.com/v1, but not exmaple.com/v1',
    ],
    [{ condition: 'Available' }, present, 'they have Ready'],
    [{ condition: 'ready', status: 'True' }, present, 'they have Ready'],
  ])('is named for %j', (changes, situation, reason) => {
    expect(judgeWith(changes, situation)).toMatchObject({
      partial: true,
      unchecked: [
        {
          subject: 'Check vault-sealed',
          reason: expect.stringContaining(reason),
        },
      ],
    });
  });

  it.each([
    [
      'an add-on that is not installed',
      { apiVersion: 'widgets.test/v1' },
      absent,
    ],
    ['a kind without objects', {}, {}],
    [
      'a condition that shows only in trouble',
      { condition: 'Stalled', status: 'True' },
      present,
    ],
  ])('is not %s', (_name, changes, situation) => {
    const { partial, unchecked } = judgeWith(changes, situation);
    expect([partial, unchecked]).toEqual([false, undefined]);
  });
});

describe('a custom resource with the name of a core kind', () => {
  it('is reported by its name and group, and its rights turn no cluster unknown', () => {
    expect(judgeWith(KNATIVE, { covered: 'forbidden' })).toMatchObject({
      status: 'healthy',
      partial: true,
      coverage: expect.arrayContaining([
        {
          kind: 'Service',
          group: 'serving.knative.dev',
          state: 'forbidden',
          detail: 'No right.',
        },
      ]),
      unchecked: [
        { subject: 'Service (serving.knative.dev)', reason: 'No right.' },
      ],
    });
  });

  it("does not depend on the core object's pods", () => {
    const dependingOn = group => ({
      id: 'route',
      subject: 'workloads',
      graceSeconds: 0,
      run: () => [
        {
          object: { group: 'example.com', kind: 'Route', name: 'shop' },
          severity: 'warning',
          title: 'Route shop is down',
          explanation: 'It is down.',
          evidence: [],
          dependsOn: [
            { group, kind: 'Service', namespace: 'shop', name: 'cart' },
          ],
        },
      ],
    });
    const objects = cluster([
      service('shop/cart', false),
      app('shop/cart', [is.crashing(40)]),
    ]);
    const causeOfWarning = group =>
      judgeObjects(objects, { extraChecks: [dependingOn(group)] }).incidents[0]
        .check;
    expect(causeOfWarning(undefined)).toBe('pod-crashing');
    expect(causeOfWarning('serving.knative.dev')).toBe('route');
  });

  it('runs on any ObjectLister, which it asks by the kind', () => {
    const bare = { metadata: { name: 'new', labels: {} } };
    const list = kind => ({
      items: kind === 'Service' ? [bare, resource('False', KNATIVE)] : [],
      complete: true,
    });
    expect(
      conditionCheck({ ...RULE, ...KNATIVE }).run({ list }, NOW),
    ).toMatchObject([
      {
        object: { group: 'serving.knative.dev', kind: 'Service', name: 'cart' },
      },
    ]);
  });
});

it.each([
  [undefined, 1],
  ['False', 0],
])('with the status %s, finds Ready=Unknown %i times', (status, count) => {
  expect(
    judgeWith({ status }, { found: [resource('Unknown')] }).incidents,
  ).toHaveLength(count);
});

it("takes config's severity over the rule's info", () => {
  const checks = { [RULE.id]: { severity: 'critical' } };
  expect(
    judgeWith({ severity: 'info' }, { found: [resource('False')], checks })
      .status,
  ).toBe('critical');
});

describe('among the packs', () => {
  const ruleOn = (id: string) =>
    conditionCheck({
      id,
      apiVersion: 'storage.example.com/v1',
      kind: 'Node',
      condition: id,
      status: 'False',
      graceSeconds: 0,
      severity: 'warning',
    });

  it('reads a kind once for two rules, and keeps it apart from its namesake', () => {
    const registry = registryFor({
      extraChecks: [ruleOn('Ready'), ruleOn('Schedulable')],
    });
    expect(
      registry.kinds
        .filter(each => each.kind === 'Node')
        .map(each => registry.nameOf(each)),
    ).toEqual(['Node', 'Node.storage.example.com']);
  });

  it('does not call a kind unserved while another version of it is read', () => {
    const extraChecks = [ruleOn('Ready')];
    const registry = registryFor({ extraChecks });
    const kind = registry.find('Node', 'storage.example.com/v1');
    const state = new ClusterState(registry);
    state.put(
      APIService,
      APIService.shape({ metadata: { name: 'v1.storage.example.com' } }),
    );
    state.cover({ ...nameOfKind(kind), state: 'absent' });
    const reasons = () => judge(state, 1, { extraChecks }).unchecked;
    expect(reasons()).toHaveLength(1);
    state.put(kind, kind.shape({ metadata: { name: 'a' } }));
    expect(reasons()).toBeUndefined();
  });

  it('takes what an adopter has changed in the check', () => {
    const { checks } = registryFor({
      extraChecks: [
        { ...ruleOn('Ready'), id: 'mine', subject: 'nodes', graceSeconds: 7 },
      ],
    });
    expect(checks.at(-1)).toMatchObject({
      id: 'mine',
      subject: 'nodes',
      graceSeconds: 7,
    });
  });
});

import {
  cluster,
  headlines,
  judgeObjects,
  stateOf,
} from '../__testUtils__/judgeObjects';
import {
  ago,
  app,
  beingUpdated,
  cordoned,
  node,
  NOW,
  service,
  webhook,
} from '../__testUtils__/objects';
import { toClusterHealth } from '../monitor/clusterHealth';
import { listCheckIds, listRunbooks } from '../monitor/registryFor';
import { builtIn } from '../packs';
import { toMarkdown } from '../report/toMarkdown';
import { toText } from '../report/toText';
import { judge } from './judge';

const deadWebhook = minutes =>
  cluster([
    webhook('policy', 'tools/policy'),
    service('tools/policy', false, { changed: minutes }),
  ]);
const withCoverage = (kind, state, detail?) => {
  const read = stateOf(cluster([]));
  read.cover({ kind, group: builtIn.find(kind)?.group, state, detail });
  return judge(read, NOW);
};
const lineOf = ({ subjects }, subject) =>
  subjects.find(each => each.subject === subject);
const ownCheck = (id, run) => ({ id, subject: 'nodes', graceSeconds: 0, run });

describe('without an incident', () => {
  it.each([
    ...builtIn.kinds
      .filter(each => each.read === 'watch' && !each.addOn)
      .map(each => each.kind),
    'Service',
    'EndpointSlice',
    'Pod',
    'DaemonSet',
  ])('a forbidden %s is unknown, on a line of the card too', kind => {
    const verdict = withCoverage(kind, 'forbidden');
    expect(verdict).toMatchObject({
      status: 'unknown',
      error: `Could not read ${kind}.`,
    });
    expect(verdict.subjects).toContainEqual(
      expect.objectContaining({
        status: 'unknown',
        text: 'Not permitted to read',
      }),
    );
  });

  it('a check that throws is unknown', () => {
    const extraChecks = [ownCheck('zones', () => JSON.parse('tenant-name'))];
    const verdict = judgeObjects(cluster([]), { extraChecks });
    expect(verdict).toMatchObject({
      status: 'unknown',
      error: 'A check failed, so its faults go unseen: zones.',
    });
    expect(lineOf(verdict, 'nodes').status).toBe('unknown');
  });

  it('a probe that is out of reach is named beside the status', () => {
    const verdict = withCoverage('/metrics', 'forbidden', 'Grant it.');
    expect(verdict).toMatchObject({ status: 'healthy', partial: true });
    const text = toText(toClusterHealth('a', verdict, NOW));
    expect(text).toMatch(/^HEALTHY .*partial, 1 unchecked/);
    expect(text).toContain('Webhook failure counters: Grant it.');
  });
});

describe('watching', () => {
  it('names a fault within its grace period, in every rendering', () => {
    const verdict = judgeObjects(deadWebhook(0.25));
    expect(verdict).toMatchObject({
      status: 'healthy',
      watching: [
        {
          object: { name: 'policy' },
          title: expect.stringContaining('no backend'),
        },
      ],
    });
    expect(Date.parse(verdict.watching[0].since)).toBe(Date.parse(ago(0.25)));
    for (const render of [toText, toMarkdown])
      expect(render(toClusterHealth('a', verdict, NOW))).toMatch(
        /watching 1[^]*no backend/,
      );
  });

  it.each([
    ['an incident', deadWebhook(10)],
    ['a healthy cluster', cluster([app('shop/cart', [])])],
    [
      'a planned reboot',
      cluster([
        node('node-b', { silent: 3, spec: cordoned(5), ...beingUpdated }),
      ]),
    ],
  ])('is empty for %s', (_name, objects) => {
    expect(judgeObjects(objects).watching).toBeUndefined();
  });
});

it("accounts for a webhook's incident on a line of the card", () => {
  expect(lineOf(judgeObjects(cluster([])), 'apiServer')).toBeUndefined();
  expect(lineOf(judgeObjects(deadWebhook(10)), 'apiServer')).toMatchObject({
    status: 'critical',
    text: '1 incident',
  });
});

it('runs both an added check and the built-in one whose id it has', () => {
  const id = 'node-lease-stale';
  const finding = {
    object: { kind: 'Zone', name: 'a' },
    severity: 'warning',
    title: 'a',
    explanation: 'a',
    evidence: [],
  };
  const verdict = judgeObjects(cluster([node('node-b', { silent: 20 })]), {
    extraChecks: [ownCheck(id, () => [finding])],
    checks: { [id]: { severity: 'critical' } },
  });
  expect(headlines(verdict)).toEqual([
    'critical node-lease-stale Zone a',
    'warning builtin_node-lease-stale Node node-b',
  ]);
  const { check, runbookId } = verdict.incidents[1];
  expect(listCheckIds([id])).toContain(check);
  expect(listRunbooks([id]).map(each => each.id)).toContain(runbookId);
});

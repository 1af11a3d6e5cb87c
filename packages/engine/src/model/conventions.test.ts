import { condition, object } from '../__testUtils__/objects';
import { canBeJudged, conventionalComplaints } from './conventions';
import { genericKind } from './defineResource';

const Mesh = genericKind('example.com/v1', 'Mesh', false)!;
const trimmed = rest =>
  Mesh.shape(object('example.com/v1', 'Mesh', 'main', rest));
const having = (...conditions) => ({
  status: {
    conditions: conditions.map(([type, status, reason, age = 60]) =>
      condition(type, status, age, reason),
    ),
  },
});

it.each([
  ['unjudged', { status: { state: 'Completed', passed: false } }],
  ['unjudged', { status: { phase: 'Running', failedShards: 1 } }],
  ['well', { status: { phase: 'Running', failedShards: 0 } }],
  ['unjudged', { status: { ready: true, members: [] } }],
  [
    'unjudged',
    {
      status: { ready: true },
      metadata: { labels: { 'example.com/result': 'failed' } },
    },
  ],
  [
    'unjudged',
    {
      status: { phase: 'Disabled', ...having(['Progressing', 'True']).status },
    },
  ],
  [
    'unjudged',
    {
      status: {
        ancestors: [
          having(['Accepted', 'True']).status,
          having(['Seen', 'True']).status,
        ],
      },
    },
  ],
  ['unready', having(['Ready', 'False'])],
  ['failed', having(['Ready', 'False', 'InstallFailed'])],
  ['changing', having(['Ready', 'Unknown'])],
  ['changing', having(['Ready', 'False', 'Progressing'])],
  ['failed', having(['Stalled', 'True'])],
  ['failed', having(['SyncError', undefined])],
  ['unready', having(['Ready', 'True'], ['Synced', 'False'])],
  [
    'failed',
    having(
      ['Available', 'True'],
      ['Progressing', 'False', 'ProgressDeadlineExceeded'],
    ),
  ],
  ['failed', { status: { phase: 'Failed' } }],
  ['failed', { status: { health: { status: 'Degraded' } } }],
  ['unready', { status: { parents: [having(['Accepted', 'False']).status] } }],
  [
    'changing',
    {
      metadata: { generation: 3 },
      status: { observedGeneration: 2, phase: 'Ready' },
    },
  ],
  [
    'well',
    having(['Ready', 'True'], ['Degraded', 'False'], ['Progressing', 'False']),
  ],
  ['well', having(['Ready', 'True'], ['NoErrors', 'True'])],
  [
    'well',
    having(['Failed', 'True', undefined, 90], ['Ready', 'True', undefined, 30]),
  ],
  ['well', having(['Ready', 'False', 'Hibernating'])],
  ['well', { status: { state: 'running' } }],
  ['well', { spec: { replicas: 0 }, ...having(['Available', 'False']) }],
  [
    'well',
    {
      metadata: { annotations: { 'example.com/paused': 'true' } },
      ...having(['Ready', 'False']),
    },
  ],
  ['unjudged', {}],
  ['unjudged', { status: { phase: 'Purple' } }],
  ['unjudged', having(['Ready', 'True'], ['BackupReady', 'False'])],
  ['unjudged', { status: { phase: 'Running', shards: [{ state: 'Failed' }] } }],
])('is %s with %j', (expected, rest) => {
  const resource = trimmed(rest);
  const [complaint] = conventionalComplaints(resource);

  expect(
    complaint?.stage ?? (canBeJudged(resource) ? 'well' : 'unjudged'),
  ).toBe(expected);
  expect(Mesh.shape(resource)).toEqual(resource);
});

it('keeps nothing but the conventional fields', () => {
  const resource = trimmed({
    metadata: { annotations: { note: 'hunter2' } },
    spec: {
      password: 'hunter2',
      loginRef: { kind: 'Secret', name: 'hunter2' },
    },
    status: {
      token: 'hunter2',
      conditions: Array(500).fill({ type: 'Ready', key: 'hunter2' }),
    },
  });

  expect(JSON.stringify(resource)).not.toContain('hunter2');
  expect(resource.status.conditions).toHaveLength(40);
});

it.each(['v1', 'apps/v1', 'storage.k8s.io/v1', 'a.b/../../api/v1'])(
  'takes nothing in %s for a custom resource',
  apiVersion => {
    expect(genericKind(apiVersion, 'Secret')).toBeUndefined();
  },
);

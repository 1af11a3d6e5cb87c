import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Lease } from '../../../model/kinds/core';
import { isExpired } from '../../../model/leases';
import { diagnoseInput } from '../../../monitor/diagnoseInput';
import {
  diagnoseFiles,
  json,
  readFiles,
  readText,
  scratchFolders,
  streamOf,
} from '../__testUtils__/inputs';
import {
  ago,
  clusterOperator,
  event,
  failedCsv,
  lease,
  list,
  node,
  NOW,
  pod,
} from '../__testUtils__/objects';

const YEAR = 365 * 86400;

/** Nodes whose leases were renewed these many seconds ago. */
const nodes = (ages, ready = 'True') =>
  ages.flatMap((age, i) => [
    node(`n${i}`, ready),
    lease('kube-node-lease', `n${i}`, age),
  ]);

const expiredIn = ({ state, now }) =>
  state
    .all(Lease)
    .filter(each => isExpired(each, now))
    .map(each => each.metadata.name)
    .sort();

describe('the capture time of a list', () => {
  it.each([
    ['the newest renewal', nodes([0, 3, 3000])],
    ['the newest heartbeat', [node('a', 'True', 0), node('b', 'True', 200)]],
    ['the newest event, without either', [event('a', 0), event('b', 900)]],
    [
      'not by a node whose clock is ahead',
      [...nodes([-2700, 0, 4]), event('a', -2700, { source: { host: 'n0' } })],
    ],
    ['not by one whose clock is a little ahead', nodes([-90, 0, 4])],
    ['not by one event from the future', [...nodes([0, 4]), event('a', -YEAR)]],
    [
      'not by a deletion to come',
      [
        ...nodes([0, 4]),
        { ...node('x'), metadata: { name: 'x', deletionTimestamp: ago(-30) } },
      ],
    ],
    [
      'by the last node alive',
      [
        ...nodes([2400, 2402], 'Unknown'),
        node('last'),
        lease('kube-node-lease', 'last', 0),
      ],
    ],
    [
      'by events, once every heartbeat has stopped',
      [...nodes([2400, 2402]), event('a', 0), event('b', 60), event('c', 90)],
    ],
  ])('is %s', async (_, objects) => {
    expect((await readText(json(list(...objects)))).now).toBe(NOW);
  });

  it('is a timestamp file’s in any layout, but never earlier than the objects', async () => {
    const objects = list(clusterOperator('dns', 5, 'False'));
    const at = time => ({
      'co.json': objects,
      timestamp: `2026-03-01 ${time} +0000 UTC m=+1\n`,
    });
    expect(await diagnoseFiles(at('12:00:00'))).toMatchObject({
      status: 'healthy',
      observedAt: ago(0),
    });
    expect((await diagnoseFiles(at('13:00:00'))).status).toBe('critical');
    expect((await readFiles({ ...at(''), timestamp: ago(0) })).now).toBe(NOW);
    expect(
      (await readFiles({ ...at(''), 'metadata.json': { time: ago(0) } })).now,
    ).toBe(NOW);
    expect((await readFiles(at('11:58:00'))).now).toBe(NOW - 5000);
  });
});

describe('a file that does not tell its time', () => {
  const folderOf = scratchFolders();
  const diagnose = (objects, secondsLater) => {
    const path = join(folderOf({ 'a.json': list(...objects) }), 'a.json');
    utimesSync(path, NOW / 1000 + secondsLater, NOW / 1000 + secondsLater);
    return diagnoseInput({ path });
  };
  const old = ['a', 'b', 'c'].map(name => clusterOperator(name, 45 * 86400));
  const lost = ['a', 'b', 'c'].map(name => ({
    ...node(name),
    status: {
      conditions: [
        {
          type: 'Ready',
          status: 'Unknown',
          lastHeartbeatTime: ago(45),
          lastTransitionTime: ago(0),
        },
      ],
    },
  }));
  const scheduler = lease('kube-system', 'kube-scheduler', 0);

  it.each([
    [
      'a fresh fault among old objects',
      [...old, clusterOperator('dns', 0, 'False')],
      'warning',
    ],
    ['three lost nodes', lost, 'warning'],
    ['the scheduler’s lease alone', [scheduler], 'unknown'],
    [
      'two leaders’ leases',
      [scheduler, lease('kube-system', 'kube-controller-manager', 1)],
      'unknown',
    ],
  ])(
    'is not healthy with %s, unless it was saved at once',
    async (_, objects, status) => {
      for (const later of [6 * 3600, YEAR, -YEAR]) {
        const report = await diagnose(objects, later);
        expect(report).toMatchObject({ status, observedAt: ago(0) });
        expect(report.error ?? report.incidents[0].explanation).toMatch(
          /does not say when.*--now/,
        );
      }
      expect((await diagnose(objects, 5)).status).toBe('healthy');
    },
  );

  it.each([
    ['nothing that time could change', old],
    [
      'a blip, dated by live nodes',
      [...nodes([0]), scheduler, clusterOperator('dns', 5, 'False')],
    ],
    [
      'leases that agree',
      [scheduler, lease('olm', 'a', 2), lease('olm', 'b', 4)],
    ],
  ])('is healthy with %s', async (_, objects) => {
    expect((await diagnose(objects, YEAR)).status).toBe('healthy');
  });
});

describe('a pod that has just started, in a file without nodes', () => {
  const starting = {
    ...pod('kube-system', 'dns', { creationTimestamp: ago(5) }),
    spec: { nodeName: 'n0' },
    status: {
      phase: 'Running',
      conditions: [
        { type: 'Ready', status: 'False', lastTransitionTime: ago(5) },
      ],
    },
  };
  const started = event('a', 4, {
    type: 'Normal',
    metadata: { name: 'a', namespace: 'kube-system' },
  });

  it('is healthy only if the events show that nothing came after', async () => {
    const statusOf = async (...objects) =>
      (await diagnoseFiles({ 'a.json': list(...objects) })).status;
    expect(await statusOf(starting, started)).toBe('healthy');
    expect(await statusOf(starting)).toBe('warning');
    const metadata = { ...starting.metadata, creationTimestamp: ago(86400) };
    expect(await statusOf({ ...starting, metadata }, started)).toBe('warning');
  });
});

describe('a time that is asked for', () => {
  const diagnose = (objects, age) =>
    diagnoseInput(streamOf(json(list(...objects))), {
      now: Date.parse(ago(age)),
    });

  it.each([
    ['the whole capture', [...nodes([0, 1]), failedCsv()]],
    ['its newest change', [...nodes([YEAR, YEAR]), failedCsv()]],
  ])('gives unknown if it is long before %s', async (_, objects) => {
    expect(await diagnose(objects, YEAR)).toMatchObject({
      status: 'unknown',
      error: expect.stringMatching(/cannot be judged as of 2025-03-01.*--now/),
    });
  });

  it('may be a little before it', async () => {
    expect((await diagnose(nodes([0, 1]), 60)).status).toBe('healthy');
  });
});

describe('leases in a list', () => {
  const read = (objects, now?) =>
    readText(json(list(...objects)), now).then(expiredIn);

  it('do not expire while later kinds are listed', async () => {
    expect(
      await read([
        ...nodes([180, 185]),
        lease('olm', 'dead', 900),
        event('a', 0),
      ]),
    ).toEqual(['dead']);
  });

  it('expire at a later time that is asked for', async () => {
    expect(await read(nodes([180, 185]), NOW)).toEqual(['n0', 'n1']);
  });

  it('expire when alone, or when their nodes are down', async () => {
    expect(await read([lease('olm', 'dead', 180), event('a', 0)])).toEqual([
      'dead',
    ]);
    expect(
      await read([...nodes([180, 185], 'Unknown'), event('a', 0)]),
    ).toEqual(['n0', 'n1']);
  });
});

describe.each([undefined, NOW])(
  'leases in a dump that took minutes, judged at %s',
  now => {
    const leases = [
      ['kube-node-lease', 'n0', 480],
      ['kube-system', 'scheduler', 420],
      ['kube-system', 'manager', 422],
      ['kube-system', 'stopped', 600],
      ['certs', 'alone', 450],
      ['olm', 'dead', 1800],
    ];

    it('are as they were when a must-gather read them', async () => {
      const files = Object.fromEntries(
        leases.map(([namespace, name, age]) => [
          `namespaces/${namespace}/coordination.k8s.io/leases/${name}.yaml`,
          lease(namespace, name, age),
        ]),
      );
      const timestamp =
        '2026-03-01 11:51:00 +0000 UTC m=+0.1\n2026-03-01 12:00:00 +0000 UTC m=+540.1\n';
      const captured = await readFiles({ ...files, timestamp }, now);
      expect(captured.now).toBe(NOW);
      expect(expiredIn(captured)).toEqual(['dead', 'stopped']);
      expect(captured.state.find(Lease, 'dead', 'olm')?.spec.renewTime).toBe(
        ago(1800),
      );
    });

    it('are as they were when a bundle read them', async () => {
      const files = Object.fromEntries(
        leases.map(([namespace]) => [
          `cluster-resources/leases/${namespace}.json`,
          leases
            .filter(([each]) => each === namespace)
            .map(each => lease(...each)),
        ]),
      );
      const captured = await readFiles(
        { ...files, 'cluster-resources/events/shop.json': [event('a', 0)] },
        now,
      );
      expect(captured.now).toBe(NOW);
      expect(expiredIn(captured)).toEqual(['dead', 'stopped']);
    });
  },
);

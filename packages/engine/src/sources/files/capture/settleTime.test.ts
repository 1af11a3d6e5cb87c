import { isExpired } from '../../../checks/leases/leaseTimes';
import { HOUR } from '../../../util/time';
import { json, readFiles, readText } from '../__testUtils__/inputs';
import {
  ago,
  csv,
  event,
  lease,
  list,
  node,
  NOW,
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
    .all('Lease')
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

  it('is not the moment of a fault, when nothing else tells the time', async () => {
    const failed = csv('olm', 'etcd.v1', {
      phase: 'Failed',
      lastTransitionTime: '2020-01-01T00:00:00Z',
    });
    expect((await readText(json(failed))).now).toBe(
      Date.parse('2020-01-01T00:00:00Z') + HOUR,
    );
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
      expect(captured.state.find('Lease', 'dead', 'olm')?.spec.renewTime).toBe(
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

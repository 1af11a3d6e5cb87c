import { stateOf } from '../__testUtils__/judgeObjects';
import { csr, csv, lease, NOW, OLD, warning } from '../__testUtils__/objects';
import { tabulate } from './tabulate';

it('puts what needs attention first', () => {
  const loop = [9, 6, 3].flatMap(age => [
    ['Failed', age, 'InstallCheckFailed', 'install timeout'],
    ['Installing', age],
  ]);
  const tables = tabulate(
    stateOf([
      csv('a/cache.v1.0.0', [['Succeeded', OLD]]),
      csv('a/queue.v2.0.0', loop),
      csr('issued', 'kubelet-serving', 'a', 1, 'Issued'),
      csr('waiting', 'kubelet-serving', 'b', 50),
      lease('a/free', '', 9),
      lease('a/late', 'host', 9),
      warning('Pod', 'a/early', 'BackOff', '', { to: 9 }),
      warning('Pod', 'a/late', 'BackOff', '', { to: 1 }),
    ]),
    NOW,
  );

  expect(tables.operators.rows).toMatchObject([
    { operator: 'queue', state: 'Looping', message: 'install timeout' },
    { state: 'Succeeded' },
  ]);
  expect(tables.certificateRequests.rows.map(row => row.state)).toEqual([
    'Pending',
    'Issued',
  ]);
  expect(tables.leases.rows.map(row => row.state)).toEqual([
    'Expired',
    'Released',
  ]);
  expect(tables.events.rows.map(row => row.object.name)).toEqual([
    'late',
    'early',
  ]);
});

it('keeps every row of a long table, an expired lease first', () => {
  const held = Array.from({ length: 300 }, (_, i) =>
    lease(`a/held-${i}`, 'host', 0),
  );
  const { leases } = tabulate(
    stateOf([...held, lease('z/late', 'host', 9)]),
    NOW,
  );

  expect(leases).toMatchObject({
    total: 301,
    rows: { length: 301, 0: { name: 'late' } },
  });
});

it("puts refused CSRs before any number of others, in kubectl's words", () => {
  const { rows } = tabulate(
    stateOf([
      ...Array.from({ length: 230 }, (_, i) =>
        csr(`waiting-${i}`, 'kubelet-serving', 'a', 1),
      ),
      csr('issued', 'kubelet-serving', 'a', 1, 'Issued'),
      csr('denied', 'kubelet-serving', 'a', 50, 'Denied'),
      csr('failed', 'kubelet-serving', 'a', 40, 'Failed'),
    ]),
    NOW,
  ).certificateRequests;

  expect([0, 1, 2, 232].map(index => rows[index].condition)).toEqual([
    'Approved,Failed',
    'Denied',
    'Pending',
    'Approved,Issued',
  ]);
});

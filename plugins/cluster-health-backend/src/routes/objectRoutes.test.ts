import { startPlugin } from '../__testUtils__/startPlugin';

const SIZE = 10_000;
const time = seconds => new Date(1.7e12 + seconds * 1000).toISOString();
const table = (row, size) => ({
  rows: Array.from({ length: size }, (_, index) => row(index)),
  total: size,
});

function tablesOf({ size = SIZE, renewed = 0, holder = 'host-7' } = {}) {
  return {
    operators: table(
      i => ({
        namespace: 'ops',
        name: `op-${i}.v1.${i}.0`,
        operator: `op-${i}`,
        version: `1.${i}.0`,
        state: i === 9000 ? 'Failed' : 'Succeeded',
      }),
      size,
    ),
    certificateRequests: table(
      i => ({
        name: `csr-${i}`,
        names: [],
        state: i === 5000 ? 'Denied' : 'Pending',
        createdAt: time(i),
      }),
      size,
    ),
    leases: table(
      i => ({
        namespace: 'app',
        name: `lease-${i}`,
        holder: i === 7 ? holder : `host-${i}`,
        state: i === 9999 ? 'Expired' : 'Held',
        renewedAt: time(renewed + i),
      }),
      size,
    ),
    events: table(
      i => ({
        name: `event-${i}`,
        object: { kind: 'Pod', namespace: 'app', name: `pod-${i}` },
        reason: 'BackOff',
        message: i === 3 ? 'Used 100% (of [quota])' : 'Failed',
        count: i,
        lastSeenAt: time(i),
      }),
      size,
    ),
  };
}

describe('the objects of a large cluster', () => {
  let plugin;
  const read = query => plugin.read(`/clusters/a/objects?${query}`);
  const names = ({ rows }) => rows.map(row => row.name);

  beforeAll(async () => {
    plugin = await startPlugin({ clusters: ['a'] });
    await plugin.report('a', [], { tables: tablesOf() });
  });
  afterAll(() => plugin.stop());

  it('come 200 of each, trouble first', async () => {
    const { asOf, ...tables } = await read('');
    expect(
      Object.values(tables).map(({ rows, total }) => [
        rows[0].name,
        rows.length,
        total,
      ]),
    ).toEqual([
      ['op-9000.v1.9000.0', 200, SIZE],
      ['csr-5000', 200, SIZE],
      ['lease-9999', 200, SIZE],
      ['event-9999', 200, SIZE],
    ]);
  });

  it.each([
    ['operators', '1.8765.0', 'op-8765.v1.8765.0'],
    ['certificateRequests', 'CSR-1234', 'csr-1234'],
    ['certificateRequests', 'denied', 'csr-5000'],
    ['leases', 'app/lease-4321', 'lease-4321'],
    ['leases', 'held host-4321', 'lease-4321'],
    ['events', 'event-2222', 'event-2222'],
    ['events', 'pod/pod-2222', 'event-2222'],
    ['events', '% (of [', 'event-3'],
  ])('are searched: %s for "%s"', async (key, search, name) => {
    const {
      asOf,
      [key]: found,
      ...others
    } = await read(`search=${encodeURIComponent(search)}`);
    expect(found).toMatchObject({ rows: [{ name }], total: 1, outOf: SIZE });
    expect(Object.values(others).flatMap(names)).toEqual([]);
  });

  it('are searched for the text as typed, though it reads as JSON', async () => {
    const { operators } = await read('table=operators&search=1.9990');
    expect(names(operators)).toEqual(['op-9990.v1.9990.0']);
  });

  it('are sorted and paged over all rows', async () => {
    const page = await read(
      'table=events&sort=count&order=desc&offset=9997&limit=2',
    );
    expect(names(page.events)).toEqual(['event-2', 'event-1']);
    expect(page.leases).toEqual({ rows: [], total: 0, outOf: SIZE });
    const { operators, certificateRequests } = await read(
      'sort=version&offset=9&limit=2',
    );
    expect(operators.rows.map(row => row.version)).toEqual(['1.9.0', '1.10.0']);
    expect(names(certificateRequests)).toEqual(['csr-9991', 'csr-9990']);
  });

  it('are all on the Operators page', async () => {
    expect((await plugin.read('/fleet/operators')).operators).toHaveLength(
      SIZE,
    );
  });

  it('are not written again for renewals, nor all for one change', async () => {
    const written = [];
    plugin.db.on('query', ({ sql, bindings = [] }) => {
      if (sql.startsWith('insert'))
        written.push(...bindings.filter(each => /^rows\//.test(each)));
    });
    await plugin.report('a', [], { tables: tablesOf({ renewed: 60 }) });
    expect(written).toEqual([]);
    await plugin.report('a', [], {
      tables: tablesOf({ renewed: 90, holder: 'heir' }),
    });
    expect(written).toHaveLength(1);
    expect((await read('search=heir')).leases.rows).toMatchObject([
      { name: 'lease-7', renewedAt: time(97) },
    ]);
  });

  it('leave nothing behind when they go, and are whole when they return', async () => {
    await plugin.report('a', [], { tables: tablesOf({ size: 2 }) });
    expect(names((await read('')).leases)).toEqual(['lease-0', 'lease-1']);
    expect(
      await plugin.db('cluster_documents').whereLike('type', 'rows/%'),
    ).toHaveLength(4);
    await plugin.report('a', [], { tables: tablesOf() });
    expect((await read('search=lease')).leases.total).toBe(SIZE);
  });
});

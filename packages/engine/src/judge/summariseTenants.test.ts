import { cluster, judgeObjects } from '../__testUtils__/judgeObjects';
import { is, pod } from '../__testUtils__/objects';

const crashing = (namespace, count) =>
  Array.from({ length: count }, (_, n) =>
    pod(`${namespace}/web-${n}`, is.crashing(60)),
  );
const many = cluster([
  crashing('busy', 50),
  Array.from({ length: 100 }, (_, n) => crashing(`team-${n}`, 2)),
]);

describe("tenants' own troubles", () => {
  it('are each an incident while they are few', () => {
    const { incidents } = judgeObjects(cluster(crashing('shop', 20)));

    expect(incidents.map(each => each.check)).toEqual(
      Array(20).fill('pod-crashing'),
    );
  });

  it('are summarised when they are many, and alert nobody', () => {
    const { status, incidents } = judgeObjects(many);

    expect(status).toBe('healthy');
    expect(incidents).toHaveLength(21);
    expect(incidents[0]).toMatchObject({
      check: 'tenant-troubles',
      severity: 'info',
      symptomCount: 230,
    });
    expect(incidents[0].impact.namespaces).toContain('team-99');
  });

  it('are kept for each namespace, within a bound', () => {
    const { tenants } = judgeObjects(many);
    const sizes = name => {
      const { troubles, total } = tenants.find(each => each.namespace === name);
      return [troubles.length, total];
    };

    expect([sizes('busy'), sizes('team-99')]).toEqual([
      [20, 50],
      [2, 2],
    ]);
  });

  it("are all reported for one namespace, beside the platform's", () => {
    const { incidents } = judgeObjects(
      [...many, ...crashing('kube-system', 1)],
      { namespace: 'busy' },
    );

    expect(incidents.map(each => each.cause.namespace)).toEqual([
      'kube-system',
      ...Array(50).fill('busy'),
    ]);
  });
});

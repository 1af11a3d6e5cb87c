import { tryCheck } from '../tryCheck';
import { customCheck } from './customCheck';

const Backup = {
  apiVersion: 'example.com/v1',
  kind: 'Backup',
  fields: ['spec.retention.days'],
};
const YAML = `apiVersion: example.com/v1
kind: Backup
metadata: {name: nightly, namespace: shop}
spec: {retention: {days: 1, copies: 2}, bucket: b}
status: {phase: Failed}
---
apiVersion: v1
kind: Node
metadata: {name: worker}
`;

it('lists a declared kind, with its phase and just the declared fields', () => {
  const seen = [];
  const run = cluster => {
    seen.push(cluster.list(Backup), cluster.list('Node'));
    return [];
  };
  tryCheck({ id: 'own', kinds: [Backup], run }, YAML);
  expect(seen).toMatchObject([
    {
      complete: true,
      items: [
        { ref: { group: 'example.com', name: 'nightly' }, phase: 'Failed' },
      ],
    },
    { items: [{ ref: { kind: 'Node', name: 'worker' } }] },
  ]);
  expect(seen[0].items[0].fields).toEqual({ spec: { retention: { days: 1 } } });
});

it.each(['Secret', 'ConfigMap'])('can neither declare nor list a %s', kind => {
  const core = { apiVersion: 'v1', kind };
  expect(() => customCheck({ id: 'own', kinds: [core] })).toThrow(
    'not the API version of a custom resource',
  );
  for (const wanted of [core, kind])
    expect(() =>
      tryCheck({ id: 'own', run: cluster => cluster.list(wanted).items }, []),
    ).toThrow(kind);
});

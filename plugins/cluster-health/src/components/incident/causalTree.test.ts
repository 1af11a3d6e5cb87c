import { csv, node, webhook } from '../../__testUtils__/fixtures';
import { causalTree } from './causalTree';

const outline = tree => [
  tree.object.name,
  ...tree.messages,
  ...tree.effects.map(outline),
];
const treeOf = (...symptoms) =>
  outline(
    causalTree({
      cause: node,
      symptoms: symptoms.map(([object, message, causedBy]) => ({
        object,
        message,
        causedBy,
      })),
    }),
  );

describe('causalTree', () => {
  it('follows each symptom to what caused it', () => {
    expect(treeOf([webhook, 'w', node], [csv, 'c', webhook])).toEqual([
      'worker-1',
      ['policy', 'w', ['etcd.v1', 'c']],
    ]);
  });

  it('draws an object once, however many findings it has', () => {
    expect(
      treeOf([node, 'n', node], [csv, 'a'], [csv, 'b', csv], [csv, 'b']),
    ).toEqual(['worker-1', 'n', ['etcd.v1', 'a', 'b']]);
  });

  it('loses no symptom to a cycle', () => {
    expect(treeOf([webhook, 'w', csv], [csv, 'c', webhook])).toEqual([
      'worker-1',
      ['policy', 'w', ['etcd.v1', 'c']],
    ]);
  });
});

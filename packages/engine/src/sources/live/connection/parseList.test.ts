import fc from 'fast-check';
import { parseList } from './parseList';

function read(text: string) {
  const pieces = [];
  const steps = parseList(Buffer.from(text));
  let step = steps.next();
  for (; !step.done; step = steps.next()) pieces.push(step.value);
  const rest = JSON.parse(step.value);
  return {
    pieces,
    list: { ...rest, items: [...pieces.flat(), ...rest.items] },
  };
}

const item = (name, more = {}) => ({
  metadata: { name },
  text: 'é'.repeat(5000),
  ...more,
});
const items = Array.from({ length: 40 }, (_, index) => item(`${index}`));

describe('parseList', () => {
  it('reads a long list in pieces', () => {
    const list = { kind: 'List', items, metadata: { continue: 'next' } };
    const { pieces, list: parsed } = read(JSON.stringify(list));
    expect(parsed).toEqual(list);
    expect(pieces.map(each => each.length)).toEqual(Array(9).fill(4));
  });

  it('does so for custom resources, whose owners begin much as they do', () => {
    const type = { apiVersion: 'example.com/v1', kind: 'Thing' };
    const ownerReferences = Array(200).fill({ ...type, name: 'owner' });
    const list = {
      items: Array(20).fill({ ...type, metadata: { ownerReferences } }),
    };
    const { pieces, list: parsed } = read(JSON.stringify(list));
    expect(parsed).toEqual(list);
    expect(pieces).toHaveLength(6);
  });

  it('gives what JSON.parse gives, whatever looks like the start of an item', () => {
    const anyItem = fc.constantFrom(
      item('plain'),
      item('nested', { claims: items.slice(0, 5) }),
      item('listing', { items: items.slice(0, 2) }),
      item('quoting', { note: '},{"metadata":{"name":"x"}'.repeat(2000) }),
      { other: 1 },
    );
    fc.assert(
      fc.property(
        fc.array(anyItem, { maxLength: 30 }),
        fc.constantFrom(0, 2),
        (some, indent) => {
          const list = { metadata: {}, items: some, more: items.slice(0, 5) };
          expect(read(JSON.stringify(list, null, indent)).list).toEqual(list);
        },
      ),
      { seed: 14, numRuns: 60 },
    );
  });

  it('leaves a list that is cut short unparsable', () => {
    const text = JSON.stringify({ items });
    const border = text.lastIndexOf(',{"metadata"');
    for (const end of [border, border + 1, text.length - 1])
      expect(() => read(text.slice(0, end))).toThrow(/JSON/);
  });
});

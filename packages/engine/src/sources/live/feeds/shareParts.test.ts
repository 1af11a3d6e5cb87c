import { shareParts } from './shareParts';

describe('shareParts', () => {
  const node = (name, status) => ({
    metadata: { name, labels: { zone: 'a' } },
    conditions: [
      { type: 'DiskPressure', status: 'False' },
      { type: 'Ready', status },
    ],
  });

  it('shares what is equal, and changes neither value', () => {
    const model = node('a', 'True');
    const result = shareParts(node('b', 'False'), model);

    expect(result).toEqual(node('b', 'False'));
    expect(model).toEqual(node('a', 'True'));
    expect(result.metadata.labels).toBe(model.metadata.labels);
    expect(result.conditions[0]).toBe(model.conditions[0]);
    expect(shareParts(node('a', 'True'), model)).toBe(model);
  });

  it.each([
    ['{"a":1}', '{"a":1,"b":2}'],
    ['{"a":1,"b":2}', '{"b":2,"a":1}'],
    ['[1]', '[1,2]'],
    ['[]', '{}'],
    ['{"__proto__":{}}', '{"a":{}}'],
  ])('does not take %s for %s', (value, model) => {
    expect(
      JSON.stringify(shareParts(JSON.parse(value), JSON.parse(model))),
    ).toBe(value);
    expect(
      JSON.stringify(shareParts(JSON.parse(model), JSON.parse(value))),
    ).toBe(model);
  });

  it('leaves a frozen value as it is', () => {
    const value = Object.freeze({ a: 'same', b: 1 });
    expect(shareParts(value, { a: 'same', b: 2 })).toBe(value);
  });
});

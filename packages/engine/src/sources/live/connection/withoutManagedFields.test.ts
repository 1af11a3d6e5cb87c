import { withoutManagedFields } from './withoutManagedFields';

describe('withoutManagedFields', () => {
  const stripped = value =>
    JSON.parse(withoutManagedFields(JSON.stringify(value)));

  it('drops them, whatever their keys hold', () => {
    const managedFields = [
      { fieldsV1: { 'k:{"name":"a]\\\\"}': { '.': {} } } },
      { manager: '[' },
    ];
    expect(
      stripped({ metadata: { name: 'a', managedFields }, spec: { list: [1] } }),
    ).toEqual({
      metadata: { name: 'a' },
      spec: { list: [1] },
    });
  });

  it.each([
    { name: 'a', message: 'x,"managedFields":[{}]' },
    { name: 'a', managedFields: [[1], [2]] },
  ])('leaves a look-alike: %j', value => {
    expect(stripped(value)).toEqual(value);
  });
});

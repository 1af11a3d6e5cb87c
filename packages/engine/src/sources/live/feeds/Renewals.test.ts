import { Renewals } from './Renewals';

const LATER = '2026-03-01T10:00:02.000000Z';

const event = ({
  type = 'MODIFIED',
  name = 'lock',
  version = '1',
  metadata = {},
  ...spec
} = {}) =>
  JSON.stringify({
    type,
    object: {
      kind: 'Lease',
      apiVersion: 'coordination.k8s.io/v1',
      metadata: {
        name,
        namespace: 'tools',
        uid: 'one',
        resourceVersion: version,
        ...metadata,
      },
      spec: {
        holderIdentity: 'a',
        renewTime: '2026-03-01T10:00:00.000000Z',
        leaseTransitions: 1,
        ...spec,
      },
    },
  });

function lastOf(...events) {
  const renewals = new Renewals();
  return events.map(each => renewals.read(event(each))).at(-1);
}

describe('Renewals', () => {
  it('knows a renewal, among the events of other leases', () => {
    expect(
      lastOf(
        {},
        { name: 'other', holderIdentity: 'b' },
        { version: '10', renewTime: LATER },
      ),
    ).toEqual({ key: 'tools/lock', version: '10', renewTime: LATER });
  });

  it.each([
    ['a first event', [{}]],
    ['a new holder', [{}, { holderIdentity: 'b' }]],
    ['a change after the time', [{}, { leaseTransitions: 2 }]],
    ['a new label', [{}, { metadata: { labels: { a: 'b' } } }]],
    ['a lease made anew', [{}, { metadata: { uid: 'two' } }]],
    ['a deletion', [{}, { type: 'DELETED' }]],
    [
      'a return to an earlier state',
      [{}, { holderIdentity: 'b', renewTime: undefined }, {}],
    ],
    [
      'an annotation that is named like the time',
      [LATER, '2026'].map(renewTime => ({
        metadata: { annotations: { renewTime } },
        renewTime: undefined,
      })),
    ],
  ])('leaves %s to the parser', (_name, events) => {
    expect(lastOf(...events)).toBeUndefined();
  });
});

import { cluster, judgeObjects } from '../../__testUtils__/judgeObjects';
import { ago, condition, NOW, object } from '../../__testUtils__/objects';
import { Certificate } from './kinds';

const API = 'cert-manager.io/v1';
const DAYS = 24 * 60;
const certificate = (id, daysLeft, renewBefore = 30, issuer = 'public') =>
  object(API, 'Certificate', id, {
    spec: { issuerRef: { kind: 'ClusterIssuer', name: issuer } },
    status: {
      conditions: [condition('Ready', 'True', 600)],
      notAfter: ago(-daysLeft * DAYS),
      renewalTime: ago((renewBefore - daysLeft) * DAYS),
    },
  });

it('lists certificates in the outlook, and marks those whose renewal is overdue', () => {
  const { outlook } = judgeObjects(
    cluster([certificate('shop/web', 60), certificate('shop/api', 5)]),
  );

  expect(
    outlook.expiries.map(each => [each.what, Boolean(each.overdue)]),
  ).toEqual([
    ['Certificate shop/api', true],
    ['Certificate shop/web', false],
  ]);
});

it.each([
  [false, 60, 30],
  [true, 20, 10],
  [true, 60, 90],
])(
  'has a poll keep a certificate (%s) with %i days left that renews at %i',
  (kept, daysLeft, renewBefore) => {
    const trimmed = Certificate.shape(
      certificate('shop/web', daysLeft, renewBefore),
    );
    expect(Certificate.unwell(trimmed, NOW)).toBe(kept);
  },
);

it("lets an issuer's fault reach its users alone, the well ones too", () => {
  const [incident] = judgeObjects(
    cluster([
      object(API, 'ClusterIssuer', 'public', {
        status: { conditions: [condition('Ready', 'False', 60)] },
      }),
      certificate('shop/web', 60),
      certificate('billing/web', 60, 30, 'private'),
    ]),
  ).incidents;

  expect(incident.impact).toEqual({
    clusterWide: false,
    namespaces: ['shop'],
    operators: [],
  });
});

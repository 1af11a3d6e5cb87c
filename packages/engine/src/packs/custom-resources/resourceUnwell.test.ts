import {
  cluster,
  headlines,
  judgeObjects,
} from '../../__testUtils__/judgeObjects';
import { condition, NOW, object, warning } from '../../__testUtils__/objects';
import { diagnoseInput } from '../../monitor/diagnoseInput';
import { json, streamOf } from '../../sources/files/__testUtils__/inputs';

const API = 'example.com/v1';
const diagnose = (items, options = {}) =>
  diagnoseInput(
    streamOf(json({ apiVersion: 'v1', kind: 'List', items })),
    options,
  );
const opaque = object(API, 'Widget', 'shop/one', {
  status: { colour: 'blue' },
});

it('does not call an input healthy that holds only what cannot be judged', async () => {
  expect(await diagnose([opaque])).toMatchObject({
    status: 'unknown',
    unchecked: [{ subject: 'Widget (example.com)' }],
  });
});

it('names what cannot be judged beside the status of a cluster', async () => {
  expect(await diagnose(cluster([opaque]), { now: NOW })).toMatchObject({
    status: 'healthy',
    partial: true,
    unchecked: [{ reason: expect.stringContaining('1 object was not judged') }],
  });
});

it("names a tenant's unready resource in a file that does not tell its time", async () => {
  const status = { conditions: [condition('Ready', 'False', 0)] };
  const report = await diagnose([
    object(API, 'Cache', 'shop/cart', { status }),
  ]);

  expect(headlines(report)).toEqual(['info resource-unwell Cache shop/cart']);
  expect(report.incidents[0].explanation).toContain('--now');
});

it("asks for a bounded number of the resources that warnings name, the cluster's first", () => {
  const named = (kind, id, apiVersion = API) =>
    warning(kind, id, 'Failed', 'no', { apiVersion, count: 1 });
  const { queries } = judgeObjects(
    cluster([
      Array.from({ length: 50 }, (_, index) =>
        named('Cache', `shop/c${index}`),
      ),
      named('Mesh', 'main'),
      named('Secret', 'shop/key', 'v1'),
    ]),
  );
  const asked = queries
    .filter(each => each.kind.generic)
    .map(each => each.kind.kind);

  expect(asked).toEqual(['Mesh', ...Array(19).fill('Cache')]);
});

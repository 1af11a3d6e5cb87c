import {
  listCheckIds,
  diagnoseCluster,
  diagnoseInput,
} from '@cluster-health/engine';
/* eslint-disable @backstage/no-relative-monorepo-imports -- The engine's scenarios are not published. */
import {
  cluster,
  headlines,
} from '../../packages/engine/src/__testUtils__/judgeObjects';
import { baseline, NOW } from '../../packages/engine/src/__testUtils__/objects';
import { scenarios } from '../../packages/engine/src/__testUtils__/scenarios';
import { builtIn } from '../../packages/engine/src/packs';
/* eslint-enable @backstage/no-relative-monorepo-imports */
import { Lab } from '../lab';
import { putObjects } from './__testUtils__/putObjects';

// The server dates each object itself, so no fault here can outlast a grace period.
const options = {
  now: NOW,
  checks: Object.fromEntries(
    listCheckIds().map(id => [id, { graceSeconds: 0 }]),
  ),
};

let lab: Lab;

const put = objects => putObjects(lab, objects);

/** What `kubectl get -A -o json` would give for every kind that the lab serves. */
async function dump() {
  const lists = await Promise.all(
    builtIn.kinds
      .filter(({ addOn, crd }) => !(addOn && crd))
      .map(async ({ kind, group, version, plural }) => {
        const { apiVersion, items } = await lab.admin.request(
          'GET',
          `/${group ? `apis/${group}` : 'api'}/${version}/${plural}`,
        );
        // The server renews its own lease at the real time, which would date the file after `NOW`.
        return items
          .filter(
            item => !item.metadata.labels?.['apiserver.kubernetes.io/identity'],
          )
          .map(item => ({ apiVersion, kind, ...item }));
      }),
  );
  return lab.write(
    'dump.json',
    JSON.stringify({ apiVersion: 'v1', kind: 'List', items: lists.flat() }),
  );
}

beforeAll(async () => {
  lab = await Lab.start({ apis: ['olm', 'olmV1', 'openshift'] });
  await put(baseline());
});
afterAll(() => lab?.stop());

it('finds the baseline healthy', async () => {
  expect(await diagnoseCluster('lab', lab.connection(), options)).toMatchObject(
    { status: 'healthy', partial: false, incidents: [] },
  );
});

describe.each(
  Object.entries(scenarios).filter(([, cases]) =>
    cases.some(each => each.live),
  ),
)('%s', (_subject, cases) => {
  it.each(cases.filter(each => each.live).map(each => [each.name, each]))(
    'read live and from a file: %s',
    async (_name, scenario) => {
      const usual = new Set(baseline().map(each => JSON.stringify(each)));
      const objects = cluster(scenario.objects).filter(
        each => !usual.has(JSON.stringify(each)),
      );
      try {
        await put(objects);
        const live = await diagnoseCluster('lab', lab.connection(), options);
        const file = await diagnoseInput({ path: await dump() }, options);

        expect(headlines(live)).toEqual(scenario.incidents);
        expect(live.incidents).toEqual(file.incidents);
      } finally {
        await lab.admin.delete(...objects);
        await put(
          baseline().filter(base =>
            objects.some(each => each.kind === base.kind),
          ),
        );
      }
    },
  );
});

import { diagnoseInput, listCheckIds } from '@cluster-health/engine';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
/* eslint-disable @backstage/no-relative-monorepo-imports -- The engine's scenarios are not published. */
import { baseline, NOW } from '../../packages/engine/src/__testUtils__/objects';
import { scenarios } from '../../packages/engine/src/__testUtils__/scenarios';
/* eslint-enable @backstage/no-relative-monorepo-imports */
import { Lab } from '../lab';
import { putObjects } from './__testUtils__/putObjects';

// The server dates each object itself, so no fault here can outlast a grace period.
const checks = Object.fromEntries(
  listCheckIds().map(id => [id, { graceSeconds: 0 }]),
);
const IN_TABLES = 'nodes,pods,csr,csv,events';
const DESCRIBED =
  'nodes,pods,csr,csv,catalogsources,subscriptions,clusteroperators,machineconfigpools';
/** Faults that a row does not show. */
const BEYOND_ROWS =
  /^(node-pressure|drain-stuck|csv-looping|csv-requirement-missing)$/;
/** A description does not date a cordon, and has no Events about kinds that were not described. */
const BEYOND_DESCRIPTIONS = /^(drain-stuck|event-storm)$/;

let lab: Lab;

async function run(program: string, args: string) {
  const env = {
    ...process.env,
    HOME: lab.dir,
    KUBECONFIG: lab.kubeconfig('admin'),
  };
  const { stdout, stderr } = await promisify(execFile)(
    program,
    args.split(' '),
    { env, maxBuffer: 2 ** 26 },
  );
  return `$ ${program} ${args}\n${stdout}${stderr}`;
}

const diagnose = (text: string) =>
  diagnoseInput(
    { path: lab.write('paste.txt', text) },
    { checks, now: Date.now() },
  );
const alarmsOf = ({ incidents }) =>
  incidents.filter(each => each.severity !== 'info');

/** Ages are printed by the real clock. */
function shifted(objects) {
  const moved = time =>
    new Date(Date.parse(time) + Date.now() - NOW)
      .toISOString()
      .replace(/\.\d+/, '');
  return JSON.parse(
    JSON.stringify(
      objects.flat(3).filter(each => each.kind !== 'Lease'),
    ).replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, moved),
  );
}

beforeAll(async () => {
  lab = await Lab.start({ apis: ['olm', 'olmV1', 'openshift'] });
  const columns = [
    ['Display', '.spec.displayName'],
    ['Version', '.spec.version'],
    ['Replaces', '.spec.replaces'],
    ['Phase', '.status.phase'],
  ].map(([name, jsonPath]) => ({ name, jsonPath, type: 'string' }));
  await lab.admin.request(
    'PATCH',
    '/apis/apiextensions.k8s.io/v1/customresourcedefinitions/clusterserviceversions.operators.coreos.com',
    [
      {
        op: 'add',
        path: '/spec/versions/0/additionalPrinterColumns',
        value: columns,
      },
    ],
    { 'content-type': 'application/json-patch+json' },
  );
  await putObjects(lab, shifted(baseline()));
});
afterAll(() => lab?.stop());

const cases = [
  { name: 'a healthy cluster', objects: [] },
  ...['nodes', 'workloads', 'csrs', 'olm', 'openshift'].flatMap(pack =>
    scenarios[pack].filter(each => each.live),
  ),
];

it.each(cases.map(each => [each.name, each.objects]))(
  'what kubectl prints agrees with its JSON: %s',
  async (_, all) => {
    const objects = shifted(all);
    try {
      await putObjects(lab, objects);
      const [listed, described, table, description] = await Promise.all(
        [
          `get ${IN_TABLES} -A -o json`,
          `get ${DESCRIBED},events -A -o json`,
          `get ${IN_TABLES} -A -o wide`,
          `describe ${DESCRIBED} -A`,
        ].map(args => run('kubectl', args)),
      );
      const whole = await diagnose(described);
      const unwell = whole.incidents.flatMap(({ cause, symptoms, evidence }) =>
        [cause, ...[...symptoms, ...evidence].map(each => each.object)].map(
          each => each?.name,
        ),
      );
      const inRows = alarmsOf(await diagnose(listed)).filter(
        each => !BEYOND_ROWS.test(each.check),
      );

      for (const [form, text, isFault] of [
        ['table', table, inRows.length > 0],
        ['collapsed table', table.replace(/ +/g, ' '), inRows.length > 0],
        [
          'description',
          description,
          alarmsOf(whole).some(each => !BEYOND_DESCRIPTIONS.test(each.check)),
        ],
      ] as const) {
        const report = await diagnose(text);
        const blamed = alarmsOf(report).map(each => each.cause.name);
        expect({
          form,
          error: report.error,
          isMissed: isFault && !blamed.length,
          innocent: blamed.filter(
            name => name !== '*' && !unwell.includes(name),
          ),
        }).toEqual({
          form,
          isMissed: false,
          innocent: [],
        });
      }
    } finally {
      await lab.admin.delete(...objects);
      await putObjects(
        lab,
        shifted(baseline()).filter(base =>
          objects.some(each => each.kind === base.kind),
        ),
      );
    }
  },
);

it.each([
  ['kubectl', () => 'get --raw /readyz?verbose'],
  ['kubectl', () => 'get apiservices,namespaces'],
  ['etcdctl', () => `--endpoints ${lab.etcdUrl} endpoint health -w table`],
  ['etcdctl', () => `--endpoints ${lab.etcdUrl} endpoint status -w table`],
  ['etcdctl', () => `--endpoints ${lab.etcdUrl} endpoint status`],
])(
  'reads what %s says of a healthy control plane (%#)',
  async (program, args) => {
    const { status, error } = await diagnose(await run(program, args()));
    expect({ status, error }).toEqual({ status: 'healthy' });
  },
);

import {
  AccessReport,
  checkAccess,
  readKubeconfigContext,
} from '@cluster-health/engine';
import { parseArgs } from 'node:util';
import {
  CLUSTER_HELP,
  CLUSTER_OPTIONS,
  POD_LOGS_HELP,
  POD_LOGS_OPTION,
} from '../clusterOptions';
import { Command, EXIT } from '../Command';
import { CONFIG_HELP, CONFIG_OPTIONS, configuredBy } from '../configOptions';
import { printable, toColumns, toJson } from '../output';

type Right = AccessReport['rights'][number];

const HELP = `Usage: cluster-health doctor [OPTION…]

Checks that a cluster can be reached and that everything the checks need may be
read there, and prints the RBAC rules that are missing. With --config or --checks,
that includes the kinds of your own checks.

  --json             print the result as JSON
${CONFIG_HELP}
${CLUSTER_HELP}
${POD_LOGS_HELP}

Exit status: 0 all is in order, 1 a right is missing or a read failed,
3 the cluster cannot be reached, or wrong usage.
`;

function isLacking({ state, optional }: Right): boolean {
  return !optional && (state === 'missing' || state === 'failed');
}

function rightRow(right: Right): string[] {
  const { name, state, detail = '' } = right;
  if (state === 'granted') return ['ok', name, detail];
  if (state === 'absent')
    return ['absent', name, 'this cluster has no such API, which is fine'];
  if (!isLacking(right))
    return ['off', name, 'not granted; only an opt-in feature needs it'];
  return [state.toUpperCase(), name, detail];
}

function conclusion({ rights, missingRules }: AccessReport): string {
  if (missingRules) {
    return `Rights are missing. Apply this ClusterRole. Its label adds it to the account that deploy/ sets up; bind it to any other:\n\n${missingRules.trimEnd()}\n`;
  }
  return rights.some(isLacking)
    ? 'Some reads failed; the reasons are above.\n'
    : 'Everything that the checks need can be read.\n';
}

function describe(context: string, report: AccessReport): string {
  const { server, version, clockOffsetSeconds: offset, error, rights } = report;
  const side = (offset ?? 0) > 0 ? 'ahead of' : 'behind';
  const facts = [
    ['Context', context],
    ['Server', server],
    ...(version ? [['Version', version]] : []),
    ...(offset && Math.abs(offset) > 2
      ? [['Clock', `${Math.abs(offset)} s ${side} this machine's`]]
      : []),
  ];
  const findings = error
    ? [`${printable(error)}\n`]
    : [toColumns(rights.map(rightRow), '  '), conclusion(report)];
  return [toColumns(facts), ...findings].join('\n');
}

export const doctor: Command = {
  summary:
    'check a cluster’s connection and rights, and print missing RBAC rules',
  help: HELP,
  async run(args, { stdout }) {
    const { values } = parseArgs({
      args,
      allowNegative: true,
      options: {
        ...CLUSTER_OPTIONS,
        ...CONFIG_OPTIONS,
        ...POD_LOGS_OPTION,
        json: { type: 'boolean' },
      },
    });
    const configured = configuredBy(values);
    const { name, connection } = await readKubeconfigContext(
      values.kubeconfig,
      values.context,
    );
    const report = await checkAccess(connection, configured(name));
    stdout.write(
      values.json
        ? toJson({ context: name, ...report })
        : describe(name, report),
    );
    if (report.error) return EXIT.unknown;
    return report.rights.some(isLacking) ? EXIT.warning : EXIT.healthy;
  },
};

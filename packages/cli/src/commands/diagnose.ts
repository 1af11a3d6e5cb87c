import {
  diagnoseCluster,
  diagnoseInput,
  InputOptions,
  LiveOptions,
  readKubeconfigContext,
  TextOptions,
  toMarkdown,
  toText,
  unreadableCluster,
} from '@cluster-health/engine';
import { parseArgs } from 'node:util';
import {
  CLUSTER_HELP,
  CLUSTER_OPTIONS,
  POD_LOGS_HELP,
  POD_LOGS_OPTION,
} from '../clusterOptions';
import { Command, Terminal, UsageError } from '../Command';
import { CONFIG_HELP, CONFIG_OPTIONS, configuredBy } from '../configOptions';
import {
  closedGates,
  exitStatus,
  GATE_HELP,
  GATE_OPTIONS,
  parseWait,
  untilPassing,
} from '../gates';
import { toJson } from '../output';

type ClusterHealth = Awaited<ReturnType<typeof diagnoseInput>>;

const HELP = `Usage: cluster-health diagnose [INPUT…] [OPTION…]

Judges each INPUT as one cluster. With no INPUT, reads the current context, live.

An INPUT is a file, a folder, a .tar, .tar.gz or .zip, or - for standard input.
It may hold \`kubectl get -o json\` or \`-o yaml\` output, a cluster-info dump, a
must-gather, an Insights archive, a support bundle, a snapshot or a log.

  --verbose          show all incidents, evidence and lists whole
  --json             print the report as JSON
  --markdown         print the report as Markdown, for a ticket
  --namespace NAME   of the tenants' own troubles, show all of this one's alone
  --now TIME         judge at this ISO time; default for files: the capture time
${CONFIG_HELP}
${GATE_HELP}
${CLUSTER_HELP}
${POD_LOGS_HELP}

Exit status: 0 healthy, 1 warning, 2 critical, 3 unknown or wrong usage.
A requirement that is not met gives 2, and one that cannot be judged gives 3.
`;

const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)$/i;
const NAMESPACE = /^[a-z\d][a-z\d-]{0,62}$/;
const WIDEST = 110;

function parseTime(text: string): number {
  const day = ISO_TIME.exec(text)?.[1];
  const time = Date.parse(text);
  // The parser alone would take 30 February for a day in March.
  if (day && time > 0 && new Date(day).toISOString().startsWith(day))
    return time;
  throw new UsageError(
    `--now needs an ISO time with its zone, such as 2026-03-01T14:05:00Z, not “${text}”.`,
  );
}

async function diagnoseStdin(
  { stdin, stderr }: Terminal,
  options: InputOptions,
): Promise<ClusterHealth> {
  if (stdin.isTTY)
    stderr.write('Paste a log or kubectl output, then press Ctrl-D.\n');
  const cluster = await diagnoseInput({ name: '-', stream: stdin }, options);
  // A refused input is left unread, and its writer must not keep us waiting.
  stdin.destroy();
  return cluster;
}

async function diagnoseLive(
  { kubeconfig, context }: { kubeconfig?: string; context?: string },
  optionsFor: (cluster: string) => LiveOptions & { now?: number },
): Promise<ClusterHealth> {
  try {
    const { name, connection } = await readKubeconfigContext(
      kubeconfig,
      context,
    );
    return await diagnoseCluster(name, connection, optionsFor(name));
  } catch (error) {
    return unreadableCluster(
      context ?? kubeconfig ?? 'current context',
      (error as Error).message,
    );
  }
}

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

function forTerminal(
  cluster: ClusterHealth,
  { stdout }: Terminal,
  options: TextOptions,
): string {
  if (!stdout.isTTY) return toText(cluster, options);
  return toText(cluster, {
    ...options,
    width: Math.min(stdout.columns || 80, WIDEST),
    colour: stdout.hasColors?.(),
  });
}

export const diagnose: Command = {
  summary: 'find what is wrong in a live cluster, a dump or a log',
  help: HELP,
  async run(args, terminal) {
    const { values, positionals: inputs } = parseArgs({
      args,
      allowNegative: true,
      allowPositionals: true,
      options: {
        ...CLUSTER_OPTIONS,
        ...CONFIG_OPTIONS,
        ...GATE_OPTIONS,
        ...POD_LOGS_OPTION,
        namespace: { type: 'string', short: 'n' },
        now: { type: 'string' },
        verbose: { type: 'boolean' },
        json: { type: 'boolean' },
        markdown: { type: 'boolean' },
      },
    });
    if (values.json && values.markdown)
      throw new UsageError('Give --json or --markdown, not both.');
    if (inputs.indexOf('-') !== inputs.lastIndexOf('-'))
      throw new UsageError('Standard input (-) can be read only once.');
    const now = values.now === undefined ? undefined : parseTime(values.now);
    const { namespace } = values;
    if (namespace !== undefined && !NAMESPACE.test(namespace))
      throw new UsageError(
        `--namespace needs the name of a namespace, not “${namespace}”.`,
      );
    const waitMs = values.wait === undefined ? 0 : parseWait(values.wait);
    const isLive =
      !inputs.length ||
      values.kubeconfig !== undefined ||
      values.context !== undefined;
    if (values.wait !== undefined && (!isLive || now !== undefined))
      throw new UsageError('--wait needs a live cluster, and no --now.');
    const fromConfig = configuredBy(values);
    const configured = (cluster?: string) => ({
      ...fromConfig(cluster),
      namespace,
      readiness: values['require-ready'],
    });

    // One at a time, so that memory does not grow with their number.
    const clusters: ClusterHealth[] = [];
    for (const path of inputs) {
      clusters.push(
        await (path === '-'
          ? diagnoseStdin(terminal, { ...configured(), now })
          : diagnoseInput({ path }, { ...configured(), now })),
      );
    }
    if (isLive) {
      const read = () =>
        diagnoseLive(values, name => ({ ...configured(name), now }));
      clusters.push(
        await untilPassing(read, { gates: values, waitMs }, terminal),
      );
    }

    const runbookFlags = (['config', 'checks'] as const).flatMap(flag =>
      (values[flag] ?? []).map(file => `--${flag} ${shellWord(file)}`),
    );
    const render = (cluster: ClusterHealth) =>
      values.markdown
        ? toMarkdown(cluster, { runbookFlags })
        : forTerminal(cluster, terminal, {
            verbose: values.verbose,
            runbookFlags,
          });
    terminal.stdout.write(
      values.json ? toJson({ clusters }) : clusters.map(render).join('\n'),
    );
    for (const line of clusters.flatMap(each => closedGates(each, values)))
      terminal.stderr.write(`${line}\n`);
    return exitStatus(clusters, values);
  },
};

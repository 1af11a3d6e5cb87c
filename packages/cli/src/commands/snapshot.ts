import { readKubeconfigContext, snapshotCluster } from '@cluster-health/engine';
import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { CLUSTER_HELP, CLUSTER_OPTIONS } from '../clusterOptions';
import { Command, UsageError } from '../Command';
import { CONFIG_HELP, CONFIG_OPTIONS, configuredBy } from '../configOptions';
import { printable, toJson } from '../output';

const HELP = `Usage: cluster-health snapshot [FILE] [OPTION…]

Writes what the checks read of a live cluster to FILE, or to standard output,
as JSON that \`diagnose\` reads. It holds names, labels and status messages, and
no Secret, ConfigMap, environment value or log. With --config or --checks, it
also holds the fields that your own checks name.

${CONFIG_HELP}
${CLUSTER_HELP}

Exit status: 0 written, 3 not written.
`;

export const snapshot: Command = {
  summary: 'save a live cluster’s trimmed state, to attach to a ticket',
  help: HELP,
  async run(args, { stdout, stderr }) {
    const { values, positionals } = parseArgs({
      args,
      allowNegative: true,
      allowPositionals: true,
      options: { ...CLUSTER_OPTIONS, ...CONFIG_OPTIONS },
    });
    if (positionals.length > 1) throw new UsageError('Give one FILE at most.');
    const [file = '-'] = positionals;
    const configured = configuredBy(values);

    const { name, connection } = await readKubeconfigContext(
      values.kubeconfig,
      values.context,
    );
    const list = await snapshotCluster(connection, configured(name));
    if (file === '-') stdout.write(toJson(list));
    else await writeFile(file, toJson(list), { mode: 0o600 });

    const unread = list.clusterHealth.coverage.filter(
      ({ state }) => state === 'forbidden' || state === 'failed',
    );
    const notes = [
      file !== '-' &&
        `Wrote ${list.items.length} objects of ${name} to ${file}.`,
      unread.length > 0 &&
        `Could not read ${unread.map(({ kind }) => kind).join(', ')}. Run \`cluster-health doctor\` to see why.`,
    ];
    for (const note of notes) if (note) stderr.write(`${printable(note)}\n`);
    return 0;
  },
};

import { listCheckIds, unknownCheckKeys } from '@cluster-health/engine';
import { parseArgs } from 'node:util';
import { Command, UsageError } from '../Command';
import { CHECKS_HELP, CHECKS_OPTION, readOwnFiles } from '../configOptions';
import { printable } from '../output';

const HELP = `Usage: cluster-health check-config FILE… [OPTION…]

Checks the clusterHealth key of an app-config.yaml as the portal does at start:
every key and value, the ids of checks, and CEL expressions. Each FILE is laid
over the one before. It reads no cluster. A value from an environment variable
or a file that this machine lacks is left out, and named.

${CHECKS_HELP}

Exit status: 0 valid, 1 not valid, 3 wrong usage.
`;

/** Returns what to say of a valid config, and throws for any other. */
function check(config: string[], checks?: string[]): string {
  const { settings, unset, extraChecks } = readOwnFiles({ config, checks });
  const own = extraChecks.map(each => each.id);
  const unknown = settings
    ? unknownCheckKeys(settings, [...listCheckIds(own), ...own])
    : [];
  if (unknown.length)
    throw new Error(
      `${config.join(', ')}: There is no such check at ${unknown.join(', ')}. If a module of yours adds it, name that with --checks.`,
    );
  const lacking = unset?.length
    ? ` Not set here, so not checked: ${unset.join(', ')}.`
    : '';
  return `clusterHealth is valid.${lacking}`;
}

export const checkConfig: Command = {
  summary: 'check the clusterHealth key of an app-config.yaml, as in CI',
  help: HELP,
  async run(args, { stdout, stderr }) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: CHECKS_OPTION,
    });
    if (!positionals.length) throw new UsageError('Give a FILE.');
    try {
      stdout.write(`${printable(check(positionals, values.checks))}\n`);
      return 0;
    } catch (error) {
      stderr.write(`${printable((error as Error).message)}\n`);
      return 1;
    }
  },
};

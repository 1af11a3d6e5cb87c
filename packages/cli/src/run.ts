import { Command, EXIT, Terminal, UsageError } from './Command';
import { checkConfig } from './commands/checkConfig';
import { diagnose } from './commands/diagnose';
import { doctor } from './commands/doctor';
import { push } from './commands/push';
import { runbook } from './commands/runbook';
import { snapshot } from './commands/snapshot';
import { printable, toColumns } from './output';

const COMMANDS = new Map<string, Command>(
  Object.entries({
    diagnose,
    runbook,
    snapshot,
    doctor,
    push,
    'check-config': checkConfig,
  }),
);

const HELP = `Usage: cluster-health COMMAND [OPTION…]

Names the root cause of Kubernetes and OpenShift cluster faults. It only reads.

${toColumns(
  [...COMMANDS].map(([name, { summary }]) => [name, summary]),
  '  ',
)}
Run \`cluster-health COMMAND --help\` for a command's options, or
\`cluster-health --version\`.
`;

function version(): string {
  return (require('@cluster-health/cli/package.json') as { version: string })
    .version;
}

function isWrongUsage(error: NodeJS.ErrnoException): boolean {
  return (
    error.name === 'UsageError' ||
    (error.code ?? '').toString().startsWith('ERR_PARSE_ARGS')
  );
}

async function dispatch(
  [name, ...args]: string[],
  terminal: Terminal,
): Promise<number> {
  const words = [name, ...args];
  const options = words.includes('--')
    ? words.slice(0, words.indexOf('--'))
    : words;
  const command = COMMANDS.get(name === 'help' ? args[0] : name);
  if (name === 'help' || options.includes('--help') || options.includes('-h')) {
    terminal.stdout.write(command?.help ?? HELP);
    return 0;
  }
  if (options.includes('--version')) {
    terminal.stdout.write(`${version()}\n`);
    return 0;
  }
  if (command) return command.run(args, terminal);
  if (name !== undefined)
    throw new UsageError(`There is no command “${name}”.`);
  terminal.stderr.write(HELP);
  return EXIT.unknown;
}

/** Runs the command line, and resolves to its exit status. Never rejects. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  try {
    return await dispatch(args, terminal);
  } catch (error) {
    const command = COMMANDS.has(args[0]) ? ` ${args[0]}` : '';
    const hint = isWrongUsage(error as Error)
      ? `See \`cluster-health${command} --help\`.\n`
      : '';
    // Node follows a mistyped option with advice on file names that start with a dash.
    const [message] = (error as Error).message.split(
      ' To specify a positional',
    );
    terminal.stderr.write(`cluster-health: ${printable(message)}\n${hint}`);
    return EXIT.unknown;
  }
}

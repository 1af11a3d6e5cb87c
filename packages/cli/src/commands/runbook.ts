import { fillRunbook, findRunbook, listRunbooks } from '@cluster-health/engine';
import { parseArgs } from 'node:util';
import { Command, UsageError } from '../Command';
import { toColumns } from '../output';

const HELP = `Usage: cluster-health runbook [ID [NAME=VALUE…]]

Prints a runbook as Markdown, offline. With no ID, lists them all.

Each NAME=VALUE, such as context=prod or namespace=olm, is filled into the
runbook's commands, quoted for the shell. A value that is not given reads as its
name in capitals. \`diagnose\` prints this command for each incident.
`;

function parseValue(word: string): [string, string] {
  const [, name, value] = /^(\w+)=(.*)$/s.exec(word) ?? [];
  if (!name)
    throw new UsageError(
      `Expected NAME=VALUE, such as namespace=olm, not “${word}”.`,
    );
  return [name, value];
}

export const runbook: Command = {
  summary: 'print a runbook, or list them',
  help: HELP,
  async run(args, { stdout }) {
    const [id, ...words] = parseArgs({
      args,
      allowPositionals: true,
    }).positionals;
    if (id === undefined) {
      stdout.write(
        toColumns(listRunbooks().map(each => [each.id, each.title])),
      );
      return 0;
    }
    const values = Object.fromEntries(words.map(parseValue));
    const found = findRunbook(id);
    if (!found)
      throw new Error(
        `There is no runbook “${id}”. Run \`cluster-health runbook\` to list them.`,
      );
    stdout.write(fillRunbook(found, values).markdown);
    return 0;
  },
};

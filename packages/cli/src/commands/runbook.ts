import {
  addedRunbook,
  fillRunbook,
  listRunbooks,
} from '@cluster-health/engine';
import { parseArgs } from 'node:util';
import { Command, UsageError } from '../Command';
import { CONFIG_HELP, CONFIG_OPTIONS, readOwnFiles } from '../configOptions';
import { toColumns } from '../output';

const HELP = `Usage: cluster-health runbook [ID [NAME=VALUE…]] [OPTION…]

Prints a runbook as Markdown, offline. With no ID, lists them all.

Each NAME=VALUE, such as context=prod or namespace=olm, is filled into the
runbook's commands, quoted for the shell. A value that is not given reads as its
name in capitals. \`diagnose\` prints this command for each incident.

${CONFIG_HELP}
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
    const { values: files, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: CONFIG_OPTIONS,
    });
    const [id, ...words] = positionals;
    const { added } = readOwnFiles(files);
    const runbooks = [
      ...listRunbooks(added.map(each => each.check.id)),
      ...added.map(each => addedRunbook(each.check.id, each.runbook)),
    ];
    if (id === undefined) {
      stdout.write(toColumns(runbooks.map(each => [each.id, each.title])));
      return 0;
    }
    const values = Object.fromEntries(words.map(parseValue));
    const found = runbooks.find(each => each.id === id);
    if (!found)
      throw new Error(
        `There is no runbook “${id}”. Run \`cluster-health runbook\` to list them. An added check's takes --config or --checks.`,
      );
    stdout.write(fillRunbook(found, values).markdown);
    return 0;
  },
};

import { execFileSync } from 'node:child_process';
import { cluster, judgeObjects } from '../__testUtils__/judgeObjects';
import { scenarios } from '../__testUtils__/scenarios';
import { builtInChecks } from '../checks/builtInChecks';
import { fillRunbook } from './fillRunbook';
import { findRunbook, listRunbooks } from './library';

const CODE_BLOCK = /^ *```\w*\n([^]*?)^ *```/gm;
const commandsOf = markdown =>
  [...markdown.matchAll(CODE_BLOCK)].flatMap(([, code]) => code.split('\n'));

it('has a runbook for every check, and none besides', () => {
  const wanted = new Set(builtInChecks.map(check => check.runbook ?? check.id));
  expect(
    listRunbooks()
      .map(each => each.id)
      .sort(),
  ).toEqual([...wanted].sort());
});

describe.each(listRunbooks().map(each => [each.id, each.markdown]))(
  '%s',
  (_id, markdown) => {
    it('has the five sections', () => {
      expect(markdown.match(/^## .*/gm)).toEqual([
        '## Meaning',
        '## Impact',
        '## Confirm',
        '## Fix',
        '## Verify',
      ]);
    });

    it('has placeholders only in commands, outside quotes', () => {
      expect(markdown.replace(CODE_BLOCK, '')).not.toContain('{{');
      expect(
        commandsOf(markdown)
          .flatMap(line => line.match(/'[^']*'|"[^"]*"/g) ?? [])
          .join(),
      ).not.toMatch(/\{\{\w+\}\}/);
    });

    it('says what a destructive step risks, and approves nothing in bulk', () => {
      const commands = commandsOf(markdown).join('\n');
      expect(
        / (delete|taint|patch|cordon|certificate|restart) /.test(commands) &&
          !/\brisk/i.test(markdown),
      ).toBe(false);
      expect(commands).not.toMatch(
        /(xargs|\$\().*approve|approve.*(\$\(|--all)/,
      );
    });
  },
);

it("fills each runbook's namespace, name and kind from its incidents", () => {
  const incidents = Object.values(scenarios)
    .flat()
    .flatMap(
      ({ objects, probes }) =>
        judgeObjects(cluster(objects), { probes }).incidents,
    );
  for (const { runbookId, runbookValues } of incidents) {
    const { markdown } = fillRunbook(findRunbook(runbookId), runbookValues);
    expect(
      commandsOf(markdown).filter(line =>
        /[ =](\w+_)?(NAMESPACE|NAME|KIND)(?![\w:])/.test(line),
      ),
    ).toEqual([]);
  }
});

describe('fillRunbook', () => {
  const fill = (markdown, values) =>
    fillRunbook({ id: 'a', title: 'A', markdown }, values).markdown;

  it.each([
    'plain',
    'arn:aws:eks/prod',
    "it's $(id) `id` ; | > *",
    '{{name}} $&',
  ])('hands the shell %s as one word', name => {
    expect(
      execFileSync('sh', ['-c', fill("printf '[%s]' {{name}}", { name })], {
        encoding: 'utf8',
      }),
    ).toBe(`[${name}]`);
  });

  it.each(['--all', 'a\nb', 'a```b', undefined])(
    'leaves a word to fill in for %j',
    serviceName => {
      expect(fill('delete {{serviceName}}', { serviceName })).toBe(
        'delete SERVICE_NAME',
      );
    },
  );

  it('uses the current context when none is given', () => {
    expect(fill('kubectl --context {{context}} get', {})).toBe('kubectl get');
    expect(fill('kubectl --context {{context}} get', { context: 'a b' })).toBe(
      "kubectl --context 'a b' get",
    );
  });
});

import { execFileSync } from 'node:child_process';
import { cluster, judgeObjects } from '../__testUtils__/judgeObjects';
import { condition, csv, olm, subscription } from '../__testUtils__/objects';
import { scenarios } from '../__testUtils__/scenarios';
import { fillRunbook } from '../core/fillRunbook';
import { listRunbooks } from '../monitor/registryFor';
import { findRunbook } from '../sources/runbookLibrary';
import { builtIn } from '.';

const CODE_BLOCK = /^ *```\w*\n([^]*?)^ *```/gm;
const commandsOf = markdown =>
  [...markdown.matchAll(CODE_BLOCK)].flatMap(([, code]) => code.split('\n'));

it('has a runbook for every check, and none besides', () => {
  const wanted = new Set([
    ...builtIn.checks.map(check => check.runbook ?? check.id),
    ...builtIn.blockerChecks.map(check => check.id),
    ...builtIn.packs
      .flatMap(pack => pack.expiries ?? [])
      .map(each => each.runbook),
  ]);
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

    it('closes each case that it opens', () => {
      expect(fillRunbook({ markdown }).markdown).not.toContain('<!--');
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

describe('the changes that an operator’s runbook offers', () => {
  const changesFor = (...objects) =>
    judgeObjects(cluster(objects))
      .incidents.flatMap(({ runbookId, runbookValues }) =>
        commandsOf(fillRunbook(findRunbook(runbookId), runbookValues).markdown),
      )
      .map(line => / (delete|patch|create) .*/.exec(line)?.[0].trim())
      .filter(Boolean)
      .join('\n');
  const version = (number, phase, reason, message, spec = {}) =>
    csv(`operators/cache.v${number}`, [[phase, 90, reason, message]], {
      spec: { replaces: `cache.v${number - 1}`, ...spec },
    });
  const subscribed = (number, status = {}) =>
    subscription('operators/cache', {
      currentCSV: `cache.v${number}`,
      installedCSV: `cache.v${number}`,
      ...status,
    });
  const unreferenced = {
    type: 'ResolutionFailed',
    status: 'True',
    reason: 'ConstraintsNotSatisfiable',
    message:
      'clusterserviceversion cache.v1 exists and is not referenced by a subscription',
  };

  it('pin the version before a reinstall', () => {
    expect(
      changesFor(version(2, 'Failed', 'InvalidInstallModes'), subscribed(2)),
    ).toMatch(/^patch .*startingCSV":"'cache.v2'.* &&\ndelete csv cache.v2 /);
  });

  it('include no reinstall that would fail in the same way', () => {
    expect(
      changesFor(
        version(2, 'Failed', 'UnsupportedOperatorGroup'),
        subscribed(2),
      ),
    ).toBe('');
  });

  it.each([
    ['Pending', 'OperatorConditionNotUpgradeable'],
    ['Pending', 'RequirementsNotMet'],
    ['Failed', 'InvalidInstallModes'],
    ['Failed', 'InstallComponentFailedNoRetry'],
  ])('delete nothing in an upgrade that is %s (%s)', (phase, reason) => {
    expect(
      changesFor(
        version(1, 'Replacing'),
        version(2, phase, reason),
        subscribed(2, { conditions: [unreferenced] }),
      ),
    ).not.toContain('delete');
  });

  it('keep the old CSV and the Subscription when a plan has failed', () => {
    const changes = changesFor(
      version(1, 'Replacing'),
      version(2, 'Pending', 'RequirementsNotMet'),
      subscribed(2, { installPlanRef: { name: 'install' } }),
      olm('InstallPlan', 'operators/install', {
        spec: { clusterServiceVersionNames: ['cache.v2'] },
        status: {
          phase: 'Failed',
          conditions: [condition('Installed', 'False', 50)],
        },
      }),
    );
    expect(changes.match(/^delete \S+ \S+/gm)).toEqual(['delete csv cache.v2']);
    expect(changes).toContain(`"installedCSV":"'cache.v1'"`);
  });

  it('have a left-over CSV adopted', () => {
    expect(
      changesFor(
        version(1, 'Succeeded'),
        subscription('operators/cache', { conditions: [unreferenced] }),
      ),
    ).toMatch(/^patch \S+ cache .*"installedCSV":"'cache.v1'"}}'$/);
  });

  it('delete the Deployment that was refused, of several', () => {
    const deployments = [{ name: 'cache' }, { name: 'webhook' }];
    expect(
      changesFor(
        version(
          1,
          'Failed',
          'InstallComponentFailed',
          'Deployment.apps "webhook" is invalid: spec.selector: field is immutable',
          { install: { spec: { deployments } } },
        ),
      ),
    ).toBe('delete deployment webhook');
  });

  it('delete no OperatorGroup where there is none', () => {
    expect(changesFor(subscription('tenant/cache', {}))).toBe(
      "create -f - <<'EOF'",
    );
  });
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

  it('shows the parts for the given case, and all without one', () => {
    const parts =
      'A\n\n<!-- case b bc -->\n\nB\n\n<!-- end -->\n\n<!-- case c bc -->\n\nC\n\n<!-- end -->\n\nD';
    expect(fill(parts, { case: 'c' })).toBe('A\n\nC\n\nD');
    expect(fill(parts, { case: 'other' })).toBe('A\n\nD');
    expect(fill(parts, { case: 'bc' })).toBe('A\n\nB\n\nC\n\nD');
    expect(fill(parts, { name: 'a' })).toBe('A\n\nB\n\nC\n\nD');
  });

  it('uses the current context when none is given', () => {
    expect(fill('kubectl --context {{context}} get', {})).toBe('kubectl get');
    expect(fill('kubectl --context {{context}} get', { context: 'a b' })).toBe(
      "kubectl --context 'a b' get",
    );
  });
});

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { repoRoot } from './repoRoot';

// The real scripts, in a checkout of their own, on a PATH where installers only write down their calls.

const UTILITIES =
  'bash basename cat chmod cksum dirname grep ln mkdir readlink rm sleep tee touch'.split(
    ' ',
  );
let root;

function write(path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content, { mode: 0o755 });
}
const program = (path, code) => write(path, `#!/usr/bin/env bash\n${code}\n`);
const nodeOfVersion = (version, path = 'bin/node') =>
  program(
    path,
    `if [[ $1 == --version ]]; then echo ${version}; else echo "${version} in $PWD: $*"; fi`,
  );
const yarnThatDoes = code =>
  program(
    '.tools/yarn-4.0.0/bin/yarn',
    `mkdir -p node_modules; echo "$*" >>calls; echo noise; ${code}`,
  );
const calls = () =>
  readFileSync(join(root, 'calls'), 'utf8').trim().split('\n');
const options = env => ({
  cwd: join(root, 'elsewhere'),
  env: { PATH: join(root, 'bin'), ...env },
  encoding: 'utf8',
});
const dev = (args, env) => spawnSync(join(root, 'dev'), args, options(env));

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'dev test ')));
  for (const path of ['dev', '.ci', 'scripts/setup', 'scripts/commands']) {
    cpSync(join(repoRoot, path), join(root, path), { recursive: true });
  }
  for (const folder of ['packages/a', 'plugins/b', 'scripts', 'test'])
    write(`${folder}/package.json`, '{}');
  for (const file of [
    'yarn.lock',
    '.yarnrc.yml',
    '.tools/yarn-4.0.0/.complete',
    'elsewhere/file',
  ])
    write(file, '');
  write('package.json', '{"packageManager": "yarn@4.0.0"}');
  nodeOfVersion('v24.1.0');
  yarnThatDoes('');
  for (const name of UTILITIES) {
    const path = spawnSync('sh', ['-c', `command -v ${name}`], {
      encoding: 'utf8',
    }).stdout.trim();
    symlinkSync(path, join(root, 'bin', name));
  }
});
afterEach(() => rmSync(root, { recursive: true }));
jest.setTimeout(60_000);

describe('./dev', () => {
  it("runs the CLI in the caller's directory, with nothing else on standard output", () => {
    expect(dev(['diagnose', 'file']).stdout).toBe(
      `v24.1.0 in ${root}/elsewhere: ${root}/packages/cli/bin/cluster-health diagnose file\n`,
    );
  });

  it("runs the backend in the checkout, with the caller's config file", () => {
    const { stdout } = dev(['backend', '--config', 'file']);
    expect(stdout).toContain(`in ${root}: `);
    expect(stdout).toContain(`--config ${root}/elsewhere/file`);
  });

  it('installs dependencies again only after a manifest changes', () => {
    dev(['diagnose']);
    dev(['diagnose']);
    expect(calls()).toEqual(['install']);
    write('plugins/b/package.json', '{"name": "b"}');
    dev(['diagnose']);
    expect(calls()).toEqual(['install', 'install']);
  });

  it('installs once when several run at the same time', async () => {
    yarnThatDoes('sleep 1');
    const runs = [1, 2, 3].map(() =>
      once(spawn(join(root, 'dev'), ['diagnose'], options()), 'exit'),
    );
    expect(await Promise.all(runs)).toEqual(Array(3).fill([0, null]));
    expect(calls()).toEqual(['install']);
  });

  it('stops an install when it is told to stop, and takes it up next time', async () => {
    yarnThatDoes('echo $$ >pid; exec sleep 600');
    const child = spawn(join(root, 'dev'), ['diagnose'], options());
    while (!existsSync(join(root, 'pid'))) await sleep(50);
    child.kill('SIGTERM');
    // Its output closes only when the installer, which shares it, has gone too.
    expect(await once(child, 'close')).toEqual([143, null]);
    yarnThatDoes('');
    expect(dev(['diagnose']).status).toBe(0);
    expect(calls()).toEqual(['install', 'install']);
  });

  it.each(['v20.20.2', 'v22.11.0', 'v23.5.0'])(
    'says what to install in place of Node.js %s',
    version => {
      nodeOfVersion(version);
      expect(dev(['diagnose'])).toMatchObject({
        status: 3,
        stdout: '',
        stderr: expect.stringMatching(/Node.js 22.12\+ or 24 is needed/),
      });
    },
  );

  it('fetches Node.js with conda when the system has an old one', () => {
    nodeOfVersion('v20.20.2');
    nodeOfVersion('v24.9.0', 'download/node');
    program(
      'bin/conda',
      `mkdir -p "$5/bin"; ln -s '${root}/download/node' "$5/bin/node"`,
    );
    expect(dev(['diagnose']).stdout).toMatch(/^v24.9.0 in/);
  });

  it('skips tests that lack a program, but never in CI', () => {
    expect(dev(['test', 'servers'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/SKIPPED.*kube-apiserver/),
    });
    expect(dev(['test', 'servers'], { CI: 'true' })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/FAILED.*kube-apiserver/),
    });
  });

  it('names the failed tests again at the end of a run in CI', () => {
    program(
      'bin/node',
      `[[ $1 == --version ]] && echo v24.1.0 && exit
      printf '  ● Console\\n  noise\\n  ● a suite › a test\\n\\n    its reason\\n'; exit 1`,
    );
    expect(dev(['test', 'unit'], { CI: 'true' })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /FAILED.*\n {2}● a suite › a test\n {4}its reason\nstages: /,
      ),
    });
  });

  it.each([
    [['start', '--kubeconfig', 'absent'], "cannot read the file 'absent'"],
    [['backend', '--config'], '--config needs a file'],
    [['backend', '--config=absent'], "cannot read the file 'absent'"],
    [['pack'], 'usage: ./dev pack DIR'],
    [['test', 'everything'], "there is no stage 'everything'"],
    [['launch'], "there is no command 'launch'"],
  ])('refuses %j before it installs anything', (args, message) => {
    const { status, stderr } = dev(args);
    expect(stderr).toContain(message);
    expect(status).not.toBe(0);
    expect(existsSync(join(root, 'calls'))).toBe(false);
  });
});

describe('.ci/run', () => {
  it('refuses a lock file that holds a download address', () => {
    write(
      'yarn.lock',
      '  resolution: "a@npm:1.0.0::__archiveUrl=https%3A%2F%2Fexample.com%2Fa.tgz"\n',
    );
    expect(spawnSync(join(root, '.ci/run'), options())).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('download address'),
    });
  });
});

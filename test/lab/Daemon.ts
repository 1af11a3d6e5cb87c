import { ChildProcess, spawn } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { waitFor } from './waitFor';

export function findBinary(name: string): string {
  const { KUBEBUILDER_ASSETS = '', PATH = '' } = process.env;
  const found = [KUBEBUILDER_ASSETS, ...PATH.split(delimiter)]
    .filter(Boolean)
    .map(folder => join(folder, name))
    .find(existsSync);
  if (!found) {
    throw new Error(
      `${name} is neither on PATH nor in KUBEBUILDER_ASSETS. ./dev test and ./dev lab install it.`,
    );
  }
  return found;
}

/**
 * Runs a shell command once this process has gone, however it went: the
 * shell waits for the end of a pipe. Returns a way to call that off.
 */
export function afterExit(command: string, argument: string): () => void {
  const shell = spawn('sh', ['-c', `read _; ${command}`, argument], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  return () => shell.kill('SIGKILL');
}

/** A server process that cannot outlive the one that started it. */
export class Daemon {
  private readonly child: ChildProcess;
  private readonly exited: Promise<unknown>;
  private running = true;

  constructor(
    private readonly binary: string,
    flags: Record<string, string | number | boolean>,
    private readonly logFile: string,
    env: Record<string, string> = {},
  ) {
    const path = findBinary(binary);
    const log = openSync(logFile, 'a');
    // Nothing is inherited: a proxy setting would take webhook calls off loopback.
    this.child = spawn(
      path,
      Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
      {
        stdio: ['ignore', log, log],
        env: env as NodeJS.ProcessEnv,
        detached: true,
      },
    );
    closeSync(log);
    const callOff = afterExit('kill -KILL "$0"', String(this.child.pid));
    this.exited = new Promise(resolve =>
      this.child.once('exit', resolve).once('error', resolve),
    ).then(() => {
      this.running = false;
      callOff();
    });
  }

  /** Waits until `check` passes, and fails with the log's end if the process dies first. */
  async ready(check: () => Promise<unknown>): Promise<void> {
    await waitFor(() => this.running && check(), 150_000);
    if (!this.running) {
      throw new Error(
        `${this.binary} exited:\n${readFileSync(this.logFile, 'utf8').slice(-2000)}`,
      );
    }
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }
}

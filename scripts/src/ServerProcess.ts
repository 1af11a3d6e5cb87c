import { type ChildProcess, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const START_TIMEOUT_MS = 180_000;
const STOP_TIMEOUT_MS = 10_000;
const LOG_CHARS = 10_000_000;
const OUTPUT_CHARS = 100_000;

export interface ServerOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** Answers with success once the server is ready. */
  readyUrl: string;
  /** Shows the server's output as it comes. */
  echo?: boolean;
}

/** An HTTP server in a child process that does not outlive this one. */
export class ServerProcess {
  /** All that the server printed, unless it has run for long. */
  log = '';
  readonly ended: Promise<void>;

  static async start(
    [program, ...args]: string[],
    options: ServerOptions,
  ): Promise<ServerProcess> {
    const child = spawn(program, args, {
      cwd: options.cwd,
      env: { ...process.env, ...options.env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const server = new ServerProcess(child, options.echo);
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (!(await answers(options.readyUrl))) {
      if (!server.running || Date.now() > deadline) {
        await server.stop();
        throw new Error(
          `${options.readyUrl} did not come up.\n${options.echo ? '' : server.output}`,
        );
      }
      await sleep(200);
    }
    return server;
  }

  private running = true;

  private constructor(
    private readonly child: ChildProcess,
    echo = false,
  ) {
    const kill = () => child.kill('SIGKILL');
    process.once('exit', kill);
    const keep = (text: string) => {
      if (echo) process.stderr.write(text);
      this.log += text;
      if (this.log.length > LOG_CHARS) this.log = this.output;
    };
    child.stdout?.setEncoding('utf8').on('data', keep);
    child.stderr?.setEncoding('utf8').on('data', keep);
    child.once('error', error => keep(`${error.message}\n`));
    this.ended = new Promise(resolve =>
      child.once('close', () => {
        this.running = false;
        process.off('exit', kill);
        resolve();
      }),
    );
  }

  /** As a crash would end it. */
  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.ended;
  }

  /** The end of `log`, to quote. */
  get output(): string {
    return this.log.slice(-OUTPUT_CHARS);
  }

  async stop(): Promise<void> {
    this.child.kill('SIGTERM');
    const force = setTimeout(() => this.child.kill('SIGKILL'), STOP_TIMEOUT_MS);
    await this.ended;
    clearTimeout(force);
  }
}

async function answers(url: string): Promise<boolean> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(5_000) });
    await response.body?.cancel();
    return response.ok;
  } catch {
    return false;
  }
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs a command to its end and gives its standard output. A failure quotes all that it printed. */
export async function run(
  [program, ...args]: string[],
  options: { cwd: string; env?: NodeJS.ProcessEnv; input?: string },
): Promise<string> {
  const child = spawn(program, args, {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
  });
  let stdout = '';
  let stderr = '';
  child.stdout.setEncoding('utf8').on('data', text => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', text => (stderr += text));
  // A program may end without reading its input; its exit status tells whether that is a failure.
  child.stdin.on('error', () => {}).end(options.input);
  const [status, signal] = await once(child, 'close');
  if (status !== 0) {
    const command = [program, ...args].join(' ');
    throw new Error(
      `${command} ended with ${status ?? signal} in ${options.cwd}:\n${stdout}${stderr}`,
    );
  }
  return stdout;
}

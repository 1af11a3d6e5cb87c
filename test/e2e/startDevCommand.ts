import { freePort, repoRoot, ServerProcess } from '@cluster-health/scripts';
import { join } from 'node:path';
import { waitFor } from '../lab';

export interface DevCommand {
  server: ServerProcess;
  port: number;
  /** The address that it told the user to open. */
  address: string;
}

/** Runs `./dev start` or `./dev lab` as a person does, until it prints its address. */
export async function startDevCommand(...args: string[]): Promise<DevCommand> {
  const port = await freePort();
  const server = await ServerProcess.start([join(repoRoot, 'dev'), ...args], {
    cwd: repoRoot,
    env: { PORT: String(port) },
    readyUrl: `http://127.0.0.1:${port}/.backstage/health/v1/readiness`,
  });
  const address = await waitFor(() => {
    const printed = /^Open (\S+)$/m.exec(server.output)?.[1];
    if (!printed) throw new Error(`No address in:\n${server.output}`);
    return printed;
  });
  return { server, port, address };
}

import { freePort } from '@cluster-health/scripts';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterExit } from '../lab/Daemon';
import { waitFor } from '../lab/waitFor';

const NOBODY = 65534;

export interface Postgres {
  /** As Backstage's `backend.database.connection` takes it. */
  connection: { host: string; port: number; user: string; password: string };
  stop(): Promise<void>;
}

/** An empty PostgreSQL server on loopback, which cannot outlive this process. */
export async function startPostgres(): Promise<Postgres> {
  const folder = mkdtempSync(join(tmpdir(), 'cluster-health-postgres-'));
  // PostgreSQL refuses to run as root.
  const asUser =
    process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (asUser) chownSync(folder, asUser.uid, asUser.gid);
  const options = { cwd: folder, ...asUser };
  const execute = (program: string, args: string[]) =>
    promisify(execFile)(program, args, options);

  await execute('initdb', [
    '-D',
    folder,
    '-U',
    'postgres',
    '-A',
    'trust',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  ]);
  const port = await freePort();
  const address = ['-h', '127.0.0.1', '-p', String(port)];
  const server = spawn(
    'postgres',
    ['-D', folder, ...address, '-k', '', '-F', '-N', '300'],
    { ...options, stdio: 'ignore' },
  );
  const ended = once(server, 'exit');
  const callOff = afterExit(
    'kill -QUIT "$(head -n 1 "$0/postmaster.pid")"; sleep 1; rm -rf "$0"',
    folder,
  );
  await waitFor(() => execute('pg_isready', [...address, '-U', 'postgres']));

  return {
    connection: {
      host: '127.0.0.1',
      port,
      user: 'postgres',
      password: 'unused',
    },
    async stop() {
      server.kill('SIGQUIT');
      await ended;
      callOff();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

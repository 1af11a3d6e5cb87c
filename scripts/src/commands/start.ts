import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { repoRoot } from '../repoRoot';
import { serveUntilStopped } from '../serveUntilStopped';

const kubeconfig = process.argv[2];

/** One for each kubeconfig, since two may give one name to different clusters. */
function databaseFolder(): string {
  const hash = createHash('sha256').update(realpathSync(kubeconfig));
  return join(repoRoot, '.data', hash.digest('hex').slice(0, 12));
}

serveUntilStopped(async () => {
  if (!kubeconfig) {
    return {
      config: undefined,
      note: 'It shows an example fleet. For your own clusters: ./dev start --kubeconfig FILE',
    };
  }
  const directory = databaseFolder();
  return {
    config: {
      backend: { database: { connection: { directory } } },
      clusterHealth: { kubeconfig },
    },
    note: `It shows every context in ${kubeconfig}.\nHistory and silences are kept in ${directory}`,
  };
});

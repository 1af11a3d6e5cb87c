import { serveUntilStopped } from '../serveUntilStopped';

const kubeconfig = process.argv[2];

serveUntilStopped(async () =>
  kubeconfig
    ? {
        config: { clusterHealth: { kubeconfig } },
        note: `It shows every context in ${kubeconfig}.`,
      }
    : {
        config: undefined,
        note: 'It shows an example fleet. For your own clusters: ./dev start --kubeconfig FILE',
      },
);

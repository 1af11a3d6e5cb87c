import { readKubeconfig } from '@cluster-health/engine';
import { homedir } from 'node:os';
import { LiveSettings } from '../config/LiveSettings';
import { ClusterSource } from './ClusterSource';

export function kubeconfigSource(settings: LiveSettings): ClusterSource {
  return {
    id: 'kubeconfig',
    label: "'clusterHealth.kubeconfig'",
    async list() {
      const file = settings.current.kubeconfig?.replace(/^~(?=\/)/, homedir);
      const contexts = file ? await readKubeconfig(file) : [];
      return contexts.map(({ name, connection, revision }) => {
        const { credentials, headers, ...endpoint } = connection;
        return {
          name,
          info: {},
          endpoint,
          access: { type: 'live', connection, revision },
        };
      });
    },
  };
}

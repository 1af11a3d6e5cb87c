import { createBackendModule } from '@backstage/backend-plugin-api';
import {
  clusterHealthExtensionPoint,
  CustomCheck,
} from '@cluster-health/backstage-plugin-cluster-health-node';

const ZONE = 'topology.kubernetes.io/zone';

const nodeWithoutZone: CustomCheck = {
  id: 'node-without-zone',
  subject: 'nodes',
  graceSeconds: 600,
  runbook: `# A node has no zone

~~~sh
kubectl --context {{context}} label node {{name}} ${ZONE}=ZONE
~~~
`,
  run: cluster =>
    cluster
      .list('Node')
      .items.filter(node => !node.labels[ZONE])
      .map(node => ({
        object: node.ref,
        severity: 'warning',
        title: `Node ${node.ref.name} has no zone`,
        explanation: 'Pods that spread over zones cannot be scheduled on it.',
        since: node.createdAt,
      })),
};

export default createBackendModule({
  pluginId: 'cluster-health',
  moduleId: 'zones',
  register(env) {
    env.registerInit({
      deps: { clusterHealth: clusterHealthExtensionPoint },
      async init({ clusterHealth }) {
        clusterHealth.addCheck(nodeWithoutZone);
      },
    });
  },
});

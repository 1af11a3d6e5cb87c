import { Portal } from '@cluster-health/scripts';
import { stringify } from 'yaml';
import { installOperator, keepRenewing, kubeconfigOf, Lab } from '../lab';
import { withoutGrace } from './withoutGrace';

/** A kubeconfig context may be called anything, and its name reaches pages, notifications and commands. */
export const ODD_CLUSTER_NAME = `odd/<img src=x onerror=alert(1)> [a](javascript:alert(2)) '$(echo ran)"; echo ran`;

function component(name: string, namespace: string) {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: {
      name,
      annotations: {
        'cluster-health.io/namespaces': namespace,
        'cluster-health.io/runbook-url': `${'javascript'}:alert(3)`,
      },
    },
    spec: {
      type: 'service',
      lifecycle: 'production',
      owner: 'platform',
      dependsOn: ['resource:lab'],
    },
  };
}

/** Healthy control planes, and the demo portal reading them with the shipped ClusterRole alone. */
export class LabPortal {
  static async start(): Promise<LabPortal> {
    const lab = await Lab.start({ apis: ['olm'] });
    const [plainLab, oddLab] = await Promise.all([
      Lab.start({ etcdUrl: lab.etcdUrl }),
      Lab.start({ etcdUrl: lab.etcdUrl, apis: ['olm'] }),
    ]);
    await installOperator(lab, {
      namespace: 'operators',
      name: 'etcd-operator',
    });
    await keepRenewing(lab, {
      namespace: 'kube-system',
      name: 'kube-controller-manager',
    });

    const context = (name: string, of: Lab, token = of.tokens.reader) => ({
      name,
      server: of.server,
      caData: of.connection().caData,
      user: { token },
    });
    const kubeconfig = kubeconfigOf(
      context('lab', lab),
      context('without-olm', plainLab),
      context(ODD_CLUSTER_NAME, oddLab),
      context('wrong-token', lab, 'not-a-token'),
      context('no-rights', lab, lab.tokens.nobody),
    );
    const entities = [
      component('billing', 'databases'),
      component('storefront', 'shop'),
    ];

    const portal = await Portal.start({
      config: {
        clusterHealth: {
          kubeconfig: lab.write('fleet.kubeconfig', kubeconfig),
          checks: withoutGrace(
            'csr-pending',
            'leader-lease-expired',
            'dns-no-backend',
            'pod-crashing',
            'webhook-no-backend',
          ),
          notifications: {
            groupWaitSeconds: 0,
            fallback: 'group:default/platform',
          },
        },
        catalog: {
          locations: [
            {
              type: 'file',
              target: lab.write(
                'entities.yaml',
                entities.map(each => stringify(each)).join('---\n'),
              ),
            },
          ],
        },
      },
    });
    return new LabPortal(portal, lab, plainLab, oddLab);
  }

  private constructor(
    readonly portal: Portal,
    readonly lab: Lab,
    /** Has no OLM. */
    readonly plainLab: Lab,
    /** Is watched under ODD_CLUSTER_NAME. */
    readonly oddLab: Lab,
  ) {}

  async stop(): Promise<void> {
    await this.portal.stop();
    for (const lab of [this.oddLab, this.plainLab, this.lab]) await lab.stop();
  }
}

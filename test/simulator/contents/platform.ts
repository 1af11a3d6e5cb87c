import { Series } from './Series';
import { condition, INSTALLED_AT, prose, times } from './values';
import { namespaces } from './workloads';

export const PLATFORM_OPERATORS = 33;
const FIXED_NAMESPACES = [
  'default',
  'kube-system',
  'kube-node-lease',
  'openshift-marketplace',
];

export function platformNamespace(index: number): string {
  return `openshift-component${index}`;
}

/** What OpenShift brings, whatever the cluster's size. */
export function platform(): Series[] {
  return [
    namespaces(FIXED_NAMESPACES.length, index => FIXED_NAMESPACES[index]),
    namespaces(PLATFORM_OPERATORS, platformNamespace),
    {
      kind: 'ClusterOperator',
      count: PLATFORM_OPERATORS,
      identify: index => ({ name: `component${index}` }),
      build: index => ({
        status: {
          conditions: [
            condition(
              'Degraded',
              'False',
              'AsExpected',
              prose(`degraded${index}`, 10),
            ),
            condition(
              'Progressing',
              'False',
              'AsExpected',
              prose(`progressing${index}`, 10),
            ),
            condition(
              'Available',
              'True',
              'AsExpected',
              prose(`available${index}`, 10),
            ),
            condition('Upgradeable', 'True'),
          ],
          relatedObjects: [
            {
              group: '',
              resource: 'namespaces',
              name: platformNamespace(index),
            },
            ...times(6, each => ({
              group: 'operator.openshift.io',
              resource: `things${each}`,
              name: `cluster-${each}`,
            })),
          ],
        },
      }),
    },
    {
      kind: 'ClusterVersion',
      count: 1,
      identify: () => ({ name: 'version' }),
      build: () => ({
        status: {
          conditions: [
            condition('Available', 'True'),
            condition('Failing', 'False'),
            condition('Progressing', 'False'),
          ],
          history: times(5, each => ({
            state: 'Completed',
            version: `4.18.${9 - each}`,
            startedTime: INSTALLED_AT,
            completionTime: INSTALLED_AT,
          })),
        },
      }),
    },
    {
      kind: 'MachineConfigPool',
      count: 2,
      identify: index => ({ name: index ? 'worker' : 'master' }),
      build: index => ({
        spec: {
          paused: false,
          nodeSelector: {
            matchLabels: {
              [`node-role.kubernetes.io/${index ? 'worker' : 'master'}`]: '',
            },
          },
        },
        status: {
          conditions: [
            condition('Updated', 'True'),
            condition('Updating', 'False'),
            condition('Degraded', 'False'),
          ],
        },
      }),
    },
  ];
}

import { KubeObject } from './AdminClient';
import { Lab } from './Lab';

export interface OperatorSpec {
  namespace: string;
  /** Without a version. */
  name: string;
}

/** A CSV's phase, its reason and message, and how many seconds ago it began. */
export type Transition = [string, string, string, number];

export const INSTALLED: Transition = [
  'Succeeded',
  'InstallSucceeded',
  'install strategy completed with no errors',
  3600,
];

/** A CSV of version 1.0.0 that has been through `history`, oldest first. */
export function csvObject(
  { namespace, name }: OperatorSpec,
  history: Transition[] = [INSTALLED],
): KubeObject {
  const conditions = history.map(([phase, reason, message, secondsAgo]) => {
    const at = new Date(Date.now() - secondsAgo * 1000)
      .toISOString()
      .replace(/\.\d+/, '');
    return {
      phase,
      reason,
      message,
      lastTransitionTime: at,
      lastUpdateTime: at,
    };
  });
  return {
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'ClusterServiceVersion',
    metadata: { namespace, name: `${name}.v1.0.0` },
    spec: {
      displayName: name,
      version: '1.0.0',
      installModes: [{ type: 'AllNamespaces', supported: true }],
    },
    status: { ...conditions.at(-1), conditions },
  };
}

/** A healthy operator, with its namespace and OperatorGroup. The lab needs the `olm` API. */
export async function installOperator(
  lab: Lab,
  operator: OperatorSpec,
): Promise<void> {
  await lab.admin.ensureNamespace(operator.namespace);
  await lab.admin.apply(
    {
      apiVersion: 'operators.coreos.com/v1',
      kind: 'OperatorGroup',
      metadata: { namespace: operator.namespace, name: 'global' },
      status: { namespaces: [''] },
    },
    csvObject(operator),
  );
}

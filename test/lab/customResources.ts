import { AdminClient, KubeObject } from './AdminClient';
import { waitFor } from './waitFor';

/** By API: the scope, API version and kind of each of its resources. */
const APIS = {
  olm: [
    ['Namespaced', 'operators.coreos.com/v1alpha1', 'ClusterServiceVersion'],
    ['Namespaced', 'operators.coreos.com/v1alpha1', 'Subscription'],
    ['Namespaced', 'operators.coreos.com/v1alpha1', 'InstallPlan'],
    ['Namespaced', 'operators.coreos.com/v1alpha1', 'CatalogSource'],
    ['Namespaced', 'operators.coreos.com/v1', 'OperatorGroup'],
    ['Namespaced', 'operators.coreos.com/v2', 'OperatorCondition'],
  ],
  olmV1: [
    ['Cluster', 'olm.operatorframework.io/v1', 'ClusterExtension'],
    ['Cluster', 'olm.operatorframework.io/v1', 'ClusterCatalog'],
  ],
  openshift: [
    ['Cluster', 'config.openshift.io/v1', 'ClusterOperator'],
    ['Cluster', 'config.openshift.io/v1', 'ClusterVersion'],
    ['Cluster', 'machineconfiguration.openshift.io/v1', 'MachineConfigPool'],
    ['Cluster', 'apiserver.openshift.io/v1', 'APIRequestCount'],
  ],
};

export type Api = keyof typeof APIS;

/** No schema and no status subresource, so that one write puts a whole object in. */
function definition([scope, apiVersion, kind]: string[]): KubeObject {
  const [group, version] = apiVersion.split('/');
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: {
        kind,
        plural,
        ...(kind === 'ClusterServiceVersion' && { shortNames: ['csv'] }),
      },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
}

/** Installs the CRDs of an API, and waits until they are served. */
export async function installApi(admin: AdminClient, api: Api): Promise<void> {
  await admin.apply(...APIS[api].map(definition));
  for (const [, apiVersion, kind] of APIS[api]) {
    await waitFor(async () => {
      const { resources } = await admin.request<{
        resources: { kind: string }[];
      }>('GET', `/apis/${apiVersion}`);
      if (!resources.some(each => each.kind === kind))
        throw new Error(`${kind} is not served`);
      await admin.request(
        'GET',
        `/apis/${apiVersion}/${kind.toLowerCase()}s?resourceVersion=0`,
      );
    });
  }
}

export async function removeApi(admin: AdminClient, api: Api): Promise<void> {
  await admin.delete(...APIS[api].map(definition));
}

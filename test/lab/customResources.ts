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

/** What it takes to serve a kind. */
interface CustomKind {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  shortName?: string;
}

function kindsOf(api: Api): CustomKind[] {
  return APIS[api].map(([scope, apiVersion, kind]) => ({
    apiVersion,
    kind,
    plural: `${kind.toLowerCase()}s`,
    namespaced: scope === 'Namespaced',
    ...(kind === 'ClusterServiceVersion' && { shortName: 'csv' }),
  }));
}

/** No schema and no status subresource, so that one write puts a whole object in. */
function definition({
  apiVersion,
  kind,
  plural,
  namespaced,
  shortName,
}: CustomKind): KubeObject {
  const [group, version] = apiVersion.split('/');
  const openAPIV3Schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: {
      name: `${plural}.${group}`,
      // A group under k8s.io is refused without it.
      annotations: { 'api-approved.kubernetes.io': 'unapproved' },
    },
    spec: {
      group,
      scope: namespaced ? 'Namespaced' : 'Cluster',
      names: {
        kind,
        plural,
        ...(shortName && { shortNames: [shortName] }),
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

/** Installs a CRD for each kind, and waits until they are served. */
export async function installKinds(
  admin: AdminClient,
  kinds: readonly CustomKind[],
): Promise<void> {
  await admin.apply(...kinds.map(definition));
  for (const { apiVersion, kind, plural } of kinds) {
    await waitFor(async () => {
      const { resources } = await admin.request<{
        resources: { kind: string }[];
      }>('GET', `/apis/${apiVersion}`);
      if (!resources.some(each => each.kind === kind))
        throw new Error(`${kind} is not served`);
      await admin.request(
        'GET',
        `/apis/${apiVersion}/${plural}?resourceVersion=0`,
      );
    });
  }
}

export async function installApi(admin: AdminClient, api: Api): Promise<void> {
  await installKinds(admin, kindsOf(api));
}

export async function removeApi(admin: AdminClient, api: Api): Promise<void> {
  await admin.delete(...kindsOf(api).map(definition));
}

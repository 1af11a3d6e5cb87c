import { ref } from '../../../core/refs';
import { Registry } from '../../../core/Registry';
import { Namespace } from '../../../model/kinds/core';
import { Pod } from '../../../model/kinds/workloads';
import { DumpLayout, FileRole, roleOfUnknown } from './FileRole';

const PATH =
  /^((?:.*?\/)??)(?:cluster-scoped-resources|namespaces\/([^/]+))\/(.+)$/;
const RESOURCE =
  /^(core|apps|batch|policy|autoscaling|[^/]+\.[^/]+)\/([a-z0-9]+)(\/[^/]+)?\.(?:yaml|json)$/;
const POD = /^pods\/([^/]+)\/(.+)$/;
const POD_LOG = /^[^/]+\/[^/]+\/logs\/(?:current|previous)\.log$/;

/** Only a gather of their whole API group holds these. */
const OF_WHOLE_GROUP = ['operatorconditions.operators.coreos.com'];

function roleOf(
  registry: Registry,
  namespace: string | undefined,
  rest: string,
): FileRole | undefined {
  if (namespace && rest === `${namespace}.yaml`)
    return { is: 'objects', kind: Namespace, whole: false };

  const [, pod, inPod] = (namespace && POD.exec(rest)) || [];
  if (pod) {
    if (inPod === `${pod}.yaml`)
      return { is: 'objects', kind: Pod, namespace, whole: false };
    return POD_LOG.test(inPod)
      ? { is: 'podLog', pod: ref(Pod, pod, namespace) }
      : undefined;
  }

  const [, group, plural, oneObject] = RESOURCE.exec(rest) ?? [];
  if (!group) return undefined;
  const kind = registry.ofPlural(plural, group === 'core' ? '' : group);
  if (!kind) return roleOfUnknown(registry, group);
  const wholeGroup = OF_WHOLE_GROUP.includes(`${plural}.${group}`);
  return { is: 'objects', kind, namespace, whole: !oneObject, wholeGroup };
}

/** An OpenShift must-gather, or what `oc adm inspect` writes. */
export const mustGather: DumpLayout = {
  layout: 'mustGather',
  path: PATH,
  roleOf,
};

/** The times in a `timestamp` file, which Go writes as `2021-09-13 17:34:43.22 +0200 CEST m=+214.3`, or in ISO form. */
export function parseTimestamps(text: string): number[] {
  // All that Verrazzano's `metadata.json` holds.
  const bare = /^\{\s*"time": "([^"]+)"\s*\}\s*$/.exec(text)?.[1] ?? text;
  return [
    ...bare.matchAll(
      /^(\d{4}-\d\d-\d\d)[ T]([\d:]{8}(?:\.\d+)?) ?(?:Z|([+-]\d\d):?(\d\d))/gm,
    ),
  ]
    .map(([, day, time, hours = '+00', minutes = '00']) =>
      Date.parse(`${day}T${time}${hours}:${minutes}`),
    )
    .filter(Number.isFinite);
}

import { ref } from '../../../core/refs';
import { Registry } from '../../../core/Registry';
import { Pod } from '../../../model/kinds/workloads';
import { DumpLayout, FileRole, IGNORED, roleOfUnknown } from './FileRole';

const PATH = /^((?:.*?\/)??)cluster-resources\/(.+)$/;
const POD_LOG = /^pods\/logs\/([^/]+)\/([^/]+)\/[^/]+(?<!-logs-errors)\.log$/;
const CUSTOM =
  /^custom-resources\/([^./]+)\.([^/]+?)(?:\/([^/]+))?\.(?:yaml|json)$/;
const BUILT_IN = /^([a-z-]+?)(-errors)?(?:\/([^/]+))?\.json$/;

function roleOf(registry: Registry, rest: string): FileRole | undefined {
  const log = POD_LOG.exec(rest);
  if (log) return { is: 'podLog', pod: ref(Pod, log[2], log[1]) };
  if (/(?:^|\/)custom-resources-errors\.json$/.test(rest))
    return { is: 'collectorErrors' };
  const [, plural, group, inNamespace] = CUSTOM.exec(rest) ?? [];
  const [, name = '', errors, namespace = inNamespace] =
    (!plural && BUILT_IN.exec(rest)) || [];
  const kind = plural
    ? registry.ofPlural(plural, group)
    : registry.ofPlural(
        name.replace(/policy$/, 'policies').replaceAll('-', ''),
      );
  if (!kind && plural) return roleOfUnknown(registry, group);
  // Any folder may have this name, so only a file that fits the layout counts.
  if (!kind)
    return /\.(?:json|log)$|^custom-resources\//.test(rest)
      ? IGNORED
      : undefined;
  if (errors) return { is: 'collectorErrors', kind };
  return {
    is: 'objects',
    kind,
    namespace: kind.namespaced ? namespace : undefined,
    whole: true,
  };
}

/** A troubleshoot.sh support bundle. */
export const supportBundle: DumpLayout = {
  layout: 'bundle',
  path: PATH,
  roleOf,
};

import { Kind } from '../../../core/Kind';
import { ref } from '../../../core/refs';
import { Registry } from '../../../core/Registry';
import { Pod } from '../../../model/kinds/workloads';
import { FileRole, IGNORED, Placement } from './FileRole';

const ROOT = /^((?:.*?\/)??)cluster-resources\/(.+)$/;
const POD_LOG = /^pods\/logs\/([^/]+)\/([^/]+)\/[^/]+(?<!-logs-errors)\.log$/;
const CUSTOM =
  /^custom-resources\/([^./]+)\.([^/]+?)(?:\/([^/]+))?\.(?:yaml|json)$/;
const BUILT_IN = /^([a-z-]+?)(-errors)?(?:\/([^/]+))?\.json$/;

function listOf(kind: Kind | undefined, namespace?: string): FileRole {
  if (!kind) return IGNORED;
  return {
    is: 'objects',
    kind,
    namespace: kind.namespaced ? namespace : undefined,
    whole: true,
  };
}

function roleOf(registry: Registry, rest: string): FileRole {
  const log = POD_LOG.exec(rest);
  if (log) return { is: 'podLog', pod: ref(Pod, log[2], log[1]) };
  if (/(?:^|\/)custom-resources-errors\.json$/.test(rest))
    return { is: 'collectorErrors' };
  const custom = CUSTOM.exec(rest);
  if (custom) return listOf(registry.ofPlural(custom[1], custom[2]), custom[3]);
  const [, name = '', errors, namespace] = BUILT_IN.exec(rest) ?? [];
  const kind = registry.ofPlural(
    name.replace(/policy$/, 'policies').replaceAll('-', ''),
  );
  return kind && errors
    ? { is: 'collectorErrors', kind }
    : listOf(kind, namespace);
}

/** Places a file of a troubleshoot.sh support bundle. */
export function inSupportBundle(
  path: string,
  registry: Registry,
): Placement | undefined {
  const [, root, rest] = ROOT.exec(path) ?? [];
  const role = rest === undefined ? IGNORED : roleOf(registry, rest);
  // Any folder may have this name, so only a file that fits the layout counts.
  return role.is === 'ignored' &&
    !/\.(?:json|log)$|^custom-resources\//.test(rest ?? '')
    ? undefined
    : { layout: 'bundle', root, role };
}

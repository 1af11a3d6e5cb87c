import { Kind } from '../../../core/Kind';
import { ref } from '../../../core/refs';
import { Pod } from '../../../model/kinds/workloads';
import { Gap } from '../capture/Part';
import { forbiddenKind } from '../capture/refusedKind';
import { excerpt } from '../InputError';
import { FileRole, IGNORED, kindOfPlural, Placement } from './FileRole';

const ROOT = /^((?:.*?\/)??)cluster-resources\/(.+)$/;
const POD_LOG = /^pods\/logs\/([^/]+)\/([^/]+)\/[^/]+(?<!-logs-errors)\.log$/;
const CUSTOM =
  /^custom-resources\/([^./]+)\.([^/]+?)(?:\/([^/]+))?\.(?:yaml|json)$/;
const BUILT_IN = /^([a-z-]+?)(-errors)?(?:\/([^/]+))?\.json$/;
const NOTHING_THERE = /could not find the requested resource|not found/;

function builtInKind(name: string): Kind | undefined {
  return kindOfPlural(name.replace(/policy$/, 'policies').replaceAll('-', ''));
}

function listOf(kind: Kind | undefined, namespace?: string): FileRole {
  if (!kind) return IGNORED;
  return {
    is: 'objects',
    kind,
    namespace: kind.namespaced ? namespace : undefined,
    whole: true,
  };
}

function roleOf(rest: string): FileRole {
  const log = POD_LOG.exec(rest);
  if (log) return { is: 'podLog', pod: ref(Pod, log[2], log[1]) };
  if (/(?:^|\/)custom-resources-errors\.json$/.test(rest))
    return { is: 'collectorErrors' };
  const custom = CUSTOM.exec(rest);
  if (custom) return listOf(kindOfPlural(custom[1], custom[2]), custom[3]);
  const [, name = '', errors, namespace] = BUILT_IN.exec(rest) ?? [];
  const kind = builtInKind(name);
  return kind && errors
    ? { is: 'collectorErrors', kind }
    : listOf(kind, namespace);
}

/** Places a file of a troubleshoot.sh support bundle. */
export function inSupportBundle(path: string): Placement | undefined {
  const [, root, rest] = ROOT.exec(path) ?? [];
  const role = rest === undefined ? IGNORED : roleOf(rest);
  // Any folder may have this name, so only a file that fits the layout counts.
  return role.is === 'ignored' &&
    !/\.(?:json|log)$|^custom-resources\//.test(rest ?? '')
    ? undefined
    : { layout: 'bundle', root, role };
}

/** What an `…-errors.json`, a list or a map of messages, says is lacking: one gap for each kind. */
export function collectorGaps(path: string, json: string, of?: Kind): Gap[] {
  const gaps = new Map<Kind, Gap>();
  for (const message of Object.values(
    JSON.parse(json.trim() || 'null') ?? {},
  )) {
    if (typeof message !== 'string' || NOTHING_THERE.test(message)) continue;
    const kind = of ?? forbiddenKind(message);
    if (!kind || gaps.has(kind)) continue;
    gaps.set(kind, {
      kind,
      state: message.includes('forbidden') ? 'forbidden' : 'failed',
      detail: `${path}: ${excerpt(message)}`,
    });
  }
  return [...gaps.values()];
}

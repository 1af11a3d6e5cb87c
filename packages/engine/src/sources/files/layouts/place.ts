import { FileRole, IGNORED, Placement } from './FileRole';
import { inInsights } from './insights';
import { inMustGather } from './mustGather';
import { inSupportBundle } from './supportBundle';

const READABLE =
  /\.(?:json|jsonl|ndjson|ya?ml|txt|log|out|tar|tgz|gz|zip|xz|bz2|zst|7z|rar)$|\.log\.\d+$|(?:^|\/)[^./]+$/i;
const SECRETS =
  /(?:^|\/)(?:(?:image-pull-)?secrets?|configmaps?)(?:\/|\.[^/]*$)/i;
/** Gigabytes that can come before the first file by which a must-gather is known. */
const NODE_DATA =
  /(?:^|\/)(?:audit_logs|host_service_logs|network_logs|static-pods)\//;
/** What macOS adds when it packs a folder. */
const FINDER_DATA = /(?:^|\/)(?:__MACOSX\/|\._)/;

function looseRole(path: string): FileRole {
  if (/(?:^|\/)timestamp$/.test(path)) return { is: 'timestamps' };
  return READABLE.test(path) && !SECRETS.test(path) && !NODE_DATA.test(path)
    ? { is: 'objects' }
    : IGNORED;
}

/** What a file in a folder or an archive is, by its path alone, so that most need not be opened. */
export function place(path: string): Placement {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  if (FINDER_DATA.test(path))
    return { layout: 'loose', root: folder, role: IGNORED };
  return (
    inMustGather(path) ??
    inSupportBundle(path) ??
    inInsights(path) ?? { layout: 'loose', root: folder, role: looseRole(path) }
  );
}

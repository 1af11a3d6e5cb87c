import { Registry } from '../../../core/Registry';
import { FileRole, IGNORED, Layout } from './FileRole';
import { insights } from './insights';
import { mustGather } from './mustGather';
import { sosReport } from './sosReport';
import { supportBundle } from './supportBundle';

const DUMPS = [sosReport, mustGather, supportBundle, insights];

/** Documents, code and keys. What any other file is, its content decides. */
const NEVER_DATA =
  /\.(?:md|rst|html?|css|js|ts|sh|py|go|png|jpe?g|gif|svg|pdf|pem|crt|key|db)$/i;
/** What a collector logs of its own work. */
const COLLECTOR_LOG = /(?:^|\/)(?:must-)?gather(?:[-_]debug)?\.logs?$/;
const SECRETS =
  /(?:^|\/)(?:(?:image-pull-)?secrets?|configmaps?)(?:\/|\.[^/]*$)/i;
/** Gigabytes that can come before the first file by which a must-gather is known. */
const NODE_DATA =
  /(?:^|\/)(?:audit_logs|host_service_logs|network_logs|static-pods)\//;
/** What macOS adds when it packs a folder. */
const FINDER_DATA = /(?:^|\/)(?:__MACOSX\/|\._)/;
/** What a sosreport copies from its host. */
const HOST_FILE =
  /(?:^|\/)sosreport-[^/]+\/(?:boot|dev|etc|lib|opt|proc|root|run|sys|usr|var|sos_(?:logs|reports))\//;

function looseRole(path: string): FileRole {
  if (/(?:^|\/)(?:timestamp|metadata\.json)$/.test(path))
    return { is: 'timestamps' };
  return [NEVER_DATA, COLLECTOR_LOG, SECRETS, NODE_DATA].some(each =>
    each.test(path),
  )
    ? IGNORED
    : { is: 'objects' };
}

/** What a file in a folder or an archive is, by its path alone, so that most need not be opened. */
export function place(
  path: string,
  registry: Registry,
): { layout: Layout; root: string; role: FileRole } {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const isHosts = HOST_FILE.test(path) && !sosReport.path.test(path);
  if (isHosts || FINDER_DATA.test(path))
    return { layout: 'loose', root: folder, role: IGNORED };
  for (const dump of DUMPS) {
    const [match, root, ...parts] = dump.path.exec(path) ?? [];
    const role = match && dump.roleOf(registry, ...parts);
    if (role) return { layout: dump.layout, root: root ?? '', role };
  }
  return { layout: 'loose', root: folder, role: looseRole(path) };
}

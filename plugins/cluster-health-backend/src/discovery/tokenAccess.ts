import { ClusterConnection } from '@cluster-health/engine';
import { readFile } from 'node:fs/promises';
import { digest } from '../util/digest';
import { ClusterAccess } from './ClusterSource';

/** Access with a bearer token, given as text or as a file that may rotate. */
export function tokenAccess(
  endpoint: ClusterConnection,
  from: { token: string } | { file: string },
): ClusterAccess {
  const credentials = async () => ({
    // A file, or a value included from one, usually ends with a line break.
    token: ('token' in from
      ? from.token
      : await readFile(from.file, 'utf8')
    ).trim(),
  });
  return {
    type: 'live',
    connection: { ...endpoint, credentials },
    revision: digest(from),
  };
}

import { AccessReport } from '../sources/live/AccessReport';
import { ClusterConnection } from '../sources/live/connection/ClusterConnection';
import { tryAccess } from '../sources/live/tryAccess';
import { registryFor } from './registryFor';
import { LiveOptions } from './types';

/**
 * Tries the connection and each right that reading a cluster takes, with GET
 * requests only. Never throws.
 *
 * @public
 */
export function checkAccess(
  connection: ClusterConnection,
  options: LiveOptions = {},
): Promise<AccessReport> {
  return tryAccess(connection, registryFor(options), options);
}

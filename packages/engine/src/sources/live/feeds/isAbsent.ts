import { Kind } from '../../../core/Kind';
import { fields, listOf, text } from '../../../core/shape';
import { ApiClient } from '../connection/ApiClient';
import { asReadError, ReadError } from '../connection/ReadError';
import { apiPath } from './paths';

const resources = listOf(fields({ name: text }));

/**
 * Whether `error` means that the cluster has no such API. Rights are checked
 * before paths, so a 403 may mean that too; discovery, which is open to
 * every user, tells.
 */
export async function isAbsent(
  client: ApiClient,
  kind: Kind,
  error: ReadError,
): Promise<boolean> {
  if (!kind.crd) return false;
  if (!error.forbidden) return error.details.notFound === true;
  try {
    const served = resources((await client.json(apiPath(kind))).resources);
    return (
      served.length > 0 && !served.some(({ name }) => name === kind.plural)
    );
  } catch (failure) {
    return asReadError(failure).details.notFound === true;
  }
}

import { ResponseError } from '@backstage/errors';
import { Services } from './Services';

/** Reads one of this plugin's routes from a module of another plugin, which may run in another process. */
export async function callPlugin<T>(
  { auth, discovery }: Pick<Services, 'auth' | 'discovery'>,
  path: string,
  signal: AbortSignal,
): Promise<T> {
  const { token } = await auth.getPluginRequestToken({
    onBehalfOf: await auth.getOwnServiceCredentials(),
    targetPluginId: 'cluster-health',
  });
  const response = await fetch(
    `${await discovery.getBaseUrl('cluster-health')}${path}`,
    { headers: { authorization: `Bearer ${token}` }, signal },
  );
  if (!response.ok) throw await ResponseError.fromResponse(response);
  return response.json();
}

import type { ResponseError } from '@backstage/errors';

/** Why a request failed, in the kinds that call for different advice. */
export interface Failure {
  kind:
    | 'signedOut'
    | 'forbidden'
    | 'notFound'
    | 'conflict'
    | 'refused'
    | 'unreachable';
  /** The backend's own words. Those of a browser, such as "signal timed out", help nobody. */
  detail?: string;
}

const KINDS: Record<number, Failure['kind']> = {
  401: 'signedOut',
  403: 'forbidden',
  404: 'notFound',
  409: 'conflict',
};

export function failureOf(error: unknown): Failure {
  if ((error as Error | undefined)?.name !== 'ResponseError')
    return { kind: 'unreachable' };
  const { statusCode, cause, message, response } = error as ResponseError;
  return {
    kind: KINDS[statusCode] ?? (statusCode < 500 ? 'refused' : 'unreachable'),
    // Without a JSON error body, the cause quotes a proxy's whole HTML page.
    detail: response.headers.get('Content-Type')?.includes('json')
      ? cause.message
      : message,
  };
}

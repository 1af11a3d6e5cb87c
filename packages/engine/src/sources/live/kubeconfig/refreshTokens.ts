import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { fields, text, TextMap } from '../../../core/shape';
import { dial } from '../connection/dial';
import { displayUrl, explainNetworkError } from '../connection/explain';
import { network } from '../connection/network';
import { readBody } from '../connection/readBody';
import { DEFAULT_TIMINGS } from '../connection/Timings';

/** Under the names that they have in a kubeconfig. */
export type Tokens = { 'id-token': string; 'refresh-token': string };

const answerShape = fields({
  token_endpoint: text,
  id_token: text,
  refresh_token: text,
  error: text,
});
type Answer = ReturnType<typeof answerShape> & { status: number };

function parse(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** A GET, or with `post` a form, sent with the provider's own authority and any proxy. */
async function ask(
  config: TextMap,
  url: string,
  signal: AbortSignal,
  post?: { form: Record<string, string>; authorization?: string },
): Promise<Answer> {
  const timeoutMs = DEFAULT_TIMINGS.request;
  try {
    const { host, pathname, search } = new URL(url);
    const socket = await dial(
      {
        server: url,
        caData: config['idp-certificate-authority-data'],
        caFile: config['idp-certificate-authority'],
      },
      {},
      { protocols: ['http/1.1'], timeoutMs, signal },
    );
    const request = network.http.request({
      createConnection: () => socket,
      method: post ? 'POST' : 'GET',
      path: pathname + search,
      headers: {
        host,
        accept: 'application/json',
        ...(post && { 'content-type': 'application/x-www-form-urlencoded' }),
        ...(post?.authorization && { authorization: post.authorization }),
      },
      signal,
    });
    request
      .on('error', () => {})
      .end(post && new URLSearchParams(post.form).toString());
    const [body] = (await once(request, 'response')) as [IncomingMessage];
    const { statusCode: status = 0, headers } = body;
    const content = await readBody(
      { status, headers, body },
      { mebibytes: 1, timeoutMs },
    );
    return { ...answerShape(parse(content().toString())), status };
  } catch (error) {
    const { message } = explainNetworkError(
      signal.aborted ? { code: 'ETIMEDOUT' } : error,
      `the OIDC provider at ${displayUrl(url)}`,
      said => said,
    );
    throw new Error(
      message.replace(
        /cluster’s current certificate authority \(.*\)/,
        'provider’s authority as idp-certificate-authority',
      ),
    );
  }
}

/**
 * Trades a refresh token for an ID token. The client library's own refresh
 * throws before it connects, and knows no client secret, authority or proxy.
 */
export async function refreshTokens(config: TextMap): Promise<Tokens> {
  const {
    'idp-issuer-url': issuer,
    'client-id': id,
    'client-secret': secret = '',
    'refresh-token': token,
  } = config;
  if (!issuer || !id || !token) {
    throw new Error(
      'the OIDC id-token is missing or has expired, and renewing it takes a refresh-token, a client-id and an idp-issuer-url. Log in again.',
    );
  }
  const provider = `the OIDC provider at ${displayUrl(issuer)}`;
  const signal = AbortSignal.timeout(DEFAULT_TIMINGS.request);
  const { status, token_endpoint: endpoint } = await ask(
    config,
    `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`,
    signal,
  );
  if (!endpoint) {
    throw new Error(
      `${provider} answered ${status}, and names no token endpoint. Check idp-issuer-url.`,
    );
  }

  // Providers differ in where they want the client's name, so kubectl tries both places.
  const form = { grant_type: 'refresh_token', refresh_token: token };
  const login = [id, secret].map(encodeURIComponent).join(':');
  let answer = await ask(config, endpoint, signal, {
    form,
    authorization: `Basic ${Buffer.from(login).toString('base64')}`,
  });
  if (answer.status !== 200) {
    answer = await ask(config, endpoint, signal, {
      form: {
        ...form,
        client_id: id,
        ...(secret && { client_secret: secret }),
      },
    });
  }
  if (!answer.id_token) {
    // Only the standard codes are shown: other text may repeat a token.
    const code = /^[a-z_]{1,30}$/.exec(answer.error ?? '')?.[0];
    throw new Error(
      `${provider} gave no id-token for the refresh-token (${code ?? answer.status}). Log in again, with the scope openid.`,
    );
  }
  return {
    'id-token': answer.id_token,
    'refresh-token': answer.refresh_token || token,
  };
}

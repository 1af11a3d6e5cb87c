import { quote, sentences } from '../../../core/prose';
import { isRecord, text } from '../../../core/shape';
import { SECOND } from '../../../core/time';
import { messageOf, ReadError } from './ReadError';

export type Redact = (text: string) => string;

const MAX_RETRY_AFTER = 600 * SECOND;
const BROKEN_OFF = /ECONNRESET|EPIPE|ERR_HTTP2|PREMATURE_CLOSE/;

/** A URL without its user name, password or query. */
export function displayUrl(url: string): string {
  if (!URL.canParse(url)) return 'an address that is not a URL';
  const { protocol, host, pathname } = new URL(url);
  return host
    ? `${protocol}//${host}${pathname.replace(/\/$/, '')}`
    : 'an address that is not a URL';
}

export function noAnswer(where: string): ReadError {
  return new ReadError(
    `${where} did not answer in time. Check that the API server is up, and that no firewall or VPN is in the way.`,
  );
}

export function tooSlow(): ReadError {
  return new ReadError(
    'The API server’s answer came too slowly. Check its load, and the network to it.',
  );
}

// prettier-ignore
const NETWORK_FAULTS: [RegExp, string][] = [
  [/ECONNREFUSED/, 'refused the connection. Check that it is running, and that the address and port are right.'],
  [/ENOTFOUND|EAI_AGAIN/, 'has a host name that cannot be resolved. Check the address, and DNS.'],
  [/ETIMEDOUT|E(HOST|NET)UNREACH/, 'cannot be reached. Check the route to it, and any firewall or VPN.'],
  [/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/, 'has a TLS certificate that is not valid at this time. Renew it, or check this machine’s clock.'],
  [/ALTNAME_INVALID/, 'has a TLS certificate for another name. Use a name that is in the certificate, or set tls-server-name.'],
  [/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_(SIGNATURE|UNTRUSTED)|INVALID_CA/, 'has a TLS certificate that is not trusted. Give the cluster’s current certificate authority (caData or caFile; in a kubeconfig, certificate-authority-data).'],
  [/ALERT_.*(CERTIFICATE|UNKNOWN_CA)/, 'refused the TLS client certificate. Give one that the cluster’s authority signed and that has not expired.'],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, 'does not speak TLS. Check the port, and whether the address should begin with http://.'],
  [/ERR_OSSL/, 'cannot be called with this TLS client certificate and key. Check that both are PEM and belong together.'],
  [BROKEN_OFF, 'broke off the connection. Check the API server, and any proxy or load balancer in front of it.'],
];

/** `where` begins a sentence: "The API server at https://…". */
export function explainNetworkError(
  error: unknown,
  where: string,
  redact: Redact,
): ReadError {
  if (error instanceof ReadError) return error;
  const code = String((error as { code?: unknown } | undefined)?.code);
  const known = NETWORK_FAULTS.find(([pattern]) => pattern.test(code));
  return new ReadError(
    `${where} ${known?.[1] ?? `could not be read: ${quote(redact(messageOf(error)))}.`}`,
    { brokenOff: BROKEN_OFF.test(code) },
  );
}

function parse(body: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(body);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function retryAfterMs(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header)
    ? Number(header) * SECOND
    : Date.parse(header) - Date.now();
  return ms >= 0 ? Math.min(ms, MAX_RETRY_AFTER) : undefined;
}

function describeStatus(
  status: number,
  where: string,
  said: string | undefined,
  anonymous?: boolean,
): string {
  if (anonymous && (status === 401 || status === 403)) {
    return `${where} refused the request (${status}), and there is no token or client certificate to send. Give one; if it comes from an environment variable, check that it is set.`;
  }
  if (status === 401) {
    return `${where} rejected the credentials (401 Unauthorized). The token or client certificate is wrong, revoked or expired: give a current one.`;
  }
  if (status === 403) {
    return sentences(
      `Access is forbidden${said ? `: ${said}` : ''}.`,
      'Grant the reader its ClusterRole; “cluster-health doctor” prints the missing rules, with --config or --checks those of own checks too.',
    );
  }
  if (status === 429) {
    return sentences(
      `${where} is limiting requests (429).`,
      said && `It said ${said}.`,
      'If this lasts, check its load and its priority and fairness settings.',
    );
  }
  return sentences(
    `${where} answered ${status}${said ? `: ${said}` : ''}.`,
    status >= 500
      ? 'Check the API server, etcd, and any proxy in front of them.'
      : 'Check that the address is that of a Kubernetes API server.',
  );
}

export function explainStatus(
  answer: {
    status: number;
    body: string;
    retryAfter?: string;
    anonymous?: boolean;
  },
  where: string,
  redact: Redact,
): ReadError {
  const { status, body } = answer;
  const json = parse(body);
  // The second form is Backstage's, whose Kubernetes proxy may be in between.
  const said =
    text(json?.message) ??
    (isRecord(json?.error) ? text(json.error.message) : undefined);
  return new ReadError(
    describeStatus(
      status,
      where,
      said && quote(redact(said)),
      answer.anonymous,
    ),
    {
      status,
      retryAfterMs: retryAfterMs(answer.retryAfter),
      notFound:
        status === 404 && !json?.error && !body.trimStart().startsWith('<'),
    },
  );
}

import { API_SERVER, component, DNS } from '../../model/logs/logObjects';
import { LogRecord } from '../../model/logs/LogRecord';
import { fault, HARMLESS, Recogniser } from '../../model/logs/Recogniser';

const DENIAL =
  /User "([^"]{1,320})" cannot (\w{1,20}) (?:resource "([\w./-]{1,100})"(?: in API group "([\w.-]{0,253})")?|([\w./-]{1,100}))(?: in the namespace "([\w-]{1,63})")?/;
const API_URL =
  /https:\/\/([\w.:[\]-]{1,260})\/(?:apis?\b|version|healthz|readyz)/;
const NO_ANSWER =
  /connection refused|i\/o timeout|no route to host|network is unreachable|TLS handshake timeout|Client\.Timeout exceeded|context deadline exceeded|no such host|client connection lost/;

/** Who was refused what by RBAC. */
export function denialIn(
  record: LogRecord,
): { user: string; right: string; missing?: string } | undefined {
  const found = DENIAL.exec(record.text);
  if (!found) return undefined;
  const [, user, verb, resource, group, oldStyle, namespace] = found;
  const what = [resource ?? oldStyle, group].filter(Boolean).join('.');
  return {
    user,
    right: `${verb} ${what}${namespace ? ` in ${namespace}` : ''}`,
    missing: record.capture(/RBAC: \[?([\w.]{4,50} "[^"]{1,253}" not found)/),
  };
}

export const rbacDenials: Recogniser = {
  triggers: ['is forbidden: User'],
  lastResort: true,
  read(record) {
    const denial = denialIn(record);
    if (!denial) return undefined;
    // A kubelet loses sight of a deleted pod's objects before it stops asking.
    if (record.has('no relationship found')) return [];
    return fault(
      'forbidden',
      { kind: 'User', name: denial.user },
      { facts: denial, detail: denial.right },
    );
  },
};

/** A resolver that does not answer. `no such host` is an answer. */
export const nameResolution: Recogniser = {
  triggers: [':53: read', ':53: dial', ':53: write', ':53: server misb'],
  read(record) {
    const found = /lookup ([\w.-]{1,253}) on (\S{1,60}):53: [^"]{1,200}/.exec(
      record.text,
    );
    if (!found || HARMLESS.test(record.text)) return undefined;
    const [message, host, server] = found;
    return fault('dns-failing', DNS, {
      facts: { message, server },
      detail: host,
    });
  },
};

export const invalidCertificates: Recogniser = {
  triggers: ['x509: certificate'],
  lastResort: true,
  read(record) {
    const inbound = record.has('Unable to authenticate the request');
    const toApi = API_URL.test(record.text);
    const expired = record.has('has expired or is not yet valid');
    // Strangers with unknown certificates knock on any API server.
    if (!expired && (inbound || !toApi)) return undefined;
    const host = record.capture(/https:\/\/([\w.-]{1,253})/);
    const peer = inbound || toApi ? API_SERVER : component(host ?? 'tls');
    return fault('certificate-invalid', peer, {
      facts: {
        message: record.messageFrom(/x509: /),
        host,
        inbound: inbound ? 'yes' : undefined,
      },
    });
  },
};

/** A client's calls to the API server. */
export const apiConnection: Recogniser = {
  triggers: [
    'connection refused',
    'i/o timeout',
    'no route to host',
    'is unreachable',
    'handshake timeout',
    'Client.Timeout',
    'deadline exceeded',
    'no such host',
    'connection lost',
    'Unauthorized',
    'provide credentials',
  ],
  lastResort: true,
  read(record) {
    const { text } = record;
    if (
      /(?:failed to (?:list|watch|get server groups)[^:]{0,200}: |err(?:or)?"?[=:] ?")Unauthorized|asked for the client to provide credentials/i.test(
        text,
      )
    )
      return fault('api-rejected', API_SERVER, {
        facts: { message: record.message },
      });
    const address = record.capture(API_URL);
    if (!address || !NO_ANSWER.test(text) || /probe/i.test(text))
      return undefined;
    return fault('api-unreachable', API_SERVER, {
      facts: { address, message: record.message },
    });
  },
};

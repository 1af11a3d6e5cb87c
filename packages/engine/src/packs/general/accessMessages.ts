import { fault, matches, Message } from '../../core/Message';
import { ref } from '../../core/refs';
import { denialIn } from '../../model/logs/denial';
import { component } from '../../model/logs/logObjects';

const API_SERVER = component('kube-apiserver');
const API_URL =
  /(?:https:\/\/|http:\/\/(?=(?:localhost|127\.0\.0\.1):8080))([\w.:[\]-]{1,260})\/(?:apis?\b|version|healthz|readyz)/;
const NO_ANSWER =
  /connection refused|i\/o timeout|no route to host|network is unreachable|TLS handshake timeout|Client\.Timeout exceeded|context deadline exceeded|no such host|client connection lost/;

const rbacDenials: Message = {
  rank: 130,
  triggers: ['is forbidden: User'],
  lastResort: true,
  read(record) {
    const denial = denialIn(record);
    if (!denial) return undefined;
    // A kubelet loses sight of a deleted pod's objects before it stops asking.
    if (record.has('no relationship found')) return [];
    const user = ref('User', denial.user);
    return fault('log-forbidden', user, { ...denial, detail: denial.right });
  },
};

const missingServiceAccounts: Message = {
  rank: 75,
  mentions: text =>
    matches(text, /error looking up service account ([\w-]+)\/([\w.-]+)/).map(
      ([, namespace, name]) => ref('ServiceAccount', name, namespace),
    ),
};

/** A resolver that does not answer. `no such host` is an answer. */
const nameResolution: Message = {
  rank: 120,
  triggers: [':53: read', ':53: dial', ':53: write', ':53: server misb'],
  read(record) {
    const found = /lookup ([\w.-]{1,253}) on (\S{1,60}):53: [^"]{1,200}/.exec(
      record.text,
    );
    if (!found || record.harmless) return undefined;
    const [message, host, server] = found;
    return fault('log-dns-failing', component('dns'), {
      message,
      server,
      detail: host,
    });
  },
};

const invalidCertificates: Message = {
  rank: 140,
  triggers: ['x509: certificate'],
  lastResort: true,
  read(record) {
    const inbound = record.has('Unable to authenticate the request');
    const toApi =
      API_URL.test(record.text) ||
      record.has('Unable to connect to the server');
    const expired = record.has('has expired or is not yet valid');
    // Strangers with unknown certificates knock on any API server.
    if (!expired && (inbound || !toApi)) return undefined;
    const host = record.capture(/https:\/\/([\w.-]{1,253})/);
    const peer = inbound || toApi ? API_SERVER : component(host ?? 'tls');
    return fault('log-certificate-invalid', peer, {
      message: record.messageFrom(/x509: /),
      host,
      inbound: inbound ? 'yes' : undefined,
    });
  },
};

/** A client's calls to the API server. */
const apiConnection: Message = {
  rank: 150,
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
      return fault('log-api-unauthorized', API_SERVER, {
        message: record.message,
      });
    const address = record.capture(API_URL);
    if (!address || !NO_ANSWER.test(text) || /probe/i.test(text))
      return undefined;
    return fault('log-api-unreachable', API_SERVER, {
      address,
      message: record.message,
    });
  },
};

export const accessMessages = [
  missingServiceAccounts,
  nameResolution,
  rbacDenials,
  invalidCertificates,
  apiConnection,
];

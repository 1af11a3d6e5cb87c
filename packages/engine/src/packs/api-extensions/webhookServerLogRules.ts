import { component } from '../../model/logs/logObjects';
import { logRules } from '../../model/logs/logRules';

// prettier-ignore
export const webhookServerLogRules = logRules('certificates', {
  rank: 119,
  blames: component('tls'),
  runbook: 'log-certificate-invalid',
  rules: [
    {
      id: 'log-serving-certificate-refused',
      says: ['remote error: tls: bad certificate', 'remote error: tls: unknown certificate', 'remote error: tls: expired certificate'],
      pattern: /TLS handshake error/,
      ifLasting: true,
      after: ['log-certificate-invalid', 'log-webhook-failing', 'log-csr-unsigned'],
      title: "Clients refuse this server's certificate",
      means: 'It has expired, lacks the name that they call, or is not from the CA that they trust. For a webhook, that CA is the caBundle of its configuration.',
    },
  ],
});

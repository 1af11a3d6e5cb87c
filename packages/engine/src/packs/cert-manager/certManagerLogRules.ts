import { LogWriter } from '../../core/LogWriter';
import { component } from '../../model/logs/logObjects';
import { logRules } from '../../model/logs/logRules';

// prettier-ignore
export const certManagerLogRules = logRules('certManager', {
  rank: 117,
  blames: component('cert-manager'),
  runbook: 'certificate-stuck',
  endedBy: ['has been successfully issued', 'Order completed successfully'],
  rules: [
    {
      id: 'log-acme-account-failing',
      says: ['ailed to register an ACME account', 'ailed to register ACME account', 'ailed to verify ACME account'],
      endedBy: ['verified existing registration with ACME server'],
      runbook: 'issuer-not-ready',
      title: 'An issuer cannot register its ACME account',
      means: 'The ACME server is out of reach, or refuses the account. The issuer signs nothing meanwhile.',
    },
    {
      id: 'log-acme-refused',
      says: ['acme:error:', 'acme: authorization error', 'error waiting for authorization'],
      unless: /badNonce/,
      title: 'The ACME server refuses to issue a certificate',
      means: 'It could not validate the domain, or a rate limit is reached. cert-manager tries again after an hour or more.',
    },
    {
      id: 'log-acme-challenge-failing',
      says: ['propagation check failed'],
      ifLasting: true,
      title: "An ACME challenge does not pass cert-manager's own check",
      means: "For HTTP-01, the domain does not lead to the solver's pod from inside the cluster; for DNS-01, the TXT record cannot be seen. The certificate is not issued meanwhile.",
    },
  ],
});

// prettier-ignore
export const certManagerLog: LogWriter = {
  phrases: ['cert-manager/controller', 'cert-manager.controller'],
  routine: ['Setting lastTransitionTime for', 'Found status change for', 'skipping re-verifying ACME account', 'Certificate must be re-issued'],
};

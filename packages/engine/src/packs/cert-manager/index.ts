import { Pack } from '../../core/Pack';
import { plural } from '../../core/prose';
import { refKey } from '../../core/refs';
import { certificateRequestStuck } from './certificateRequestStuck';
import { certificateExpiries, certificateStuck } from './certificateStuck';
import { certManagerLog, certManagerLogRules } from './certManagerLogRules';
import { components } from './components';
import { issuerFailing, issuerNotReady } from './issuerChecks';
import {
  Certificate,
  CertificateRequest,
  Challenge,
  ClusterIssuer,
  GROUP,
  Issuer,
  issuerOf,
  Order,
} from './kinds';

export const certManager: Pack = {
  id: 'cert-manager',
  title: 'cert-manager',
  installedIf: [GROUP, Challenge.group],
  kinds: [
    Certificate,
    ClusterIssuer,
    Issuer,
    CertificateRequest,
    Order,
    Challenge,
  ],
  checks: [
    issuerNotReady,
    issuerFailing,
    certificateStuck,
    certificateRequestStuck,
    ...certManagerLogRules.checks,
  ],
  messages: [{ ...certManagerLogRules.message, mentions: undefined }],
  logWriters: [certManagerLog],
  components,
  expiries: [certificateExpiries],
  usersOf(state, issuer) {
    if (!issuer.kind.endsWith('Issuer') || issuer.namespace) return undefined;
    return {
      items: state.known(Certificate).filter(each => {
        const used = issuerOf(each);
        return used && refKey(used) === refKey(issuer);
      }),
      complete: state.holdsAll(Certificate),
    };
  },
  printed: [
    {
      kind: Certificate,
      names: ['cert', 'certs'],
      columns: [
        'NAME READY SECRET AGE | ISSUER STATUS',
        'NAME READY SECRET ISSUER STATUS AGE',
      ],
      fields: { SECRET: 'spec.secretName' },
    },
    {
      kind: CertificateRequest,
      names: ['cr', 'crs'],
      columns: [
        'NAME APPROVED DENIED READY ISSUER REQUESTER AGE | STATUS',
        'NAME APPROVED DENIED READY ISSUER REQUESTOR AGE | STATUS',
      ],
    },
    { kind: ClusterIssuer, names: ['ciss'] },
    { kind: Issuer, names: ['iss'] },
    { kind: Order, fields: { STATE: 'status.state', REASON: 'status.reason' } },
    {
      kind: Challenge,
      columns: ['NAME STATE DOMAIN AGE | REASON'],
      fields: { STATE: 'status.state', REASON: 'status.reason' },
    },
  ],
  cardLine: {
    subject: 'certManager',
    text(state) {
      const { length } = state.known(ClusterIssuer);
      return length ? plural(length, 'cluster issuer') : 'No renewal is stuck';
    },
  },
};

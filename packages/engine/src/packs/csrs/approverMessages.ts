import { LogRecord } from '../../core/LogRecord';
import { LogWriter } from '../../core/LogWriter';
import { fault, Message, progress } from '../../core/Message';
import {
  component,
  CONTROLLER_PHRASES,
  SOME_CSR,
} from '../../model/logs/logObjects';

const CSR_NAME =
  /\b((?:node-)?csr-[\w-]{5,43})(?![\w.-]|\/)|CSR "([\w.:-]{1,253})"|\] ([\w.-]{1,253}): /;
const APPROVED =
  /CSR (?:\S{1,255} )?(?:is already |has been )?approved|Approving (?:kubelet-serving )?CSR|Auto-approving/;
const DENIED =
  /CSR (?:\S{1,255} )?(?:has been |is |was )?denied|Denying (?:[\w-]{1,30} )?(?:CSR|certificate signing request)|did not pass the provider-specific tests/;
const REFUSAL =
  /(?:failed to find machine|node \S{1,253} already exists|machine for node|Unrecoverable serving cert error)[^]{0,300}cannot approve|failed to find machine for node|No target machine|(?:DNS name|IP address) '[^']{1,253}' not in machine|CSR creation time|rejected as the flow|exhausted all authorization methods|not appear to be a valid node bootstrapper|(?<=not authorized: )\S/;
const REFUSED_NODE =
  /(?:InternalDNS matching|machine for node) "?([a-z\d][\w.-]{0,251}\w)|\bnode ([\w.-]{2,253}) already exists/;

function csrIn(record: LogRecord) {
  const name = record.capture(CSR_NAME) ?? record.field('name');
  return name ? { ...SOME_CSR, name } : SOME_CSR;
}

/** OpenShift's machine approver, ovnkube-identity, and add-on approvers. */
export const approverMessages: Message = {
  rank: 40,
  triggers: [
    'pending CSRs',
    'approved',
    'pproving ',
    'been denied',
    'CSR denied',
    'is denied',
    'Denying ',
    'not authorized',
    'cannot approve',
    'No target machine',
    'not in machine',
    'CSR creation time',
    'rejected as the flow',
    'find machine for node',
    'all authorization methods',
    'valid node bootstrapper',
    'provider-specific tests',
    'syncing CSR',
  ],
  read(record) {
    const { text } = record;
    if (/too many recent pending CSRs/.test(text)) {
      return fault('log-approver-limit', component('machine-approver'), {
        pending: record.capture(/Pending CSRs: (\d+)|CSRs seen: (\d+)/),
        limit: record.capture(/Max pending allowed: (\d+)/),
      });
    }
    const node = record.capture(/Finished syncing CSR \S+ for (\S+) node/);
    // "unknown" only means that the request had been settled before.
    if (node)
      return node === 'unknown'
        ? []
        : progress('csr-handled', csrIn(record), { node });
    if (record.has('already approved|denied')) return [];
    if (APPROVED.test(text)) return progress('csr-approved', csrIn(record));
    if (DENIED.test(text)) {
      const reason = record.capture(
        /(?:denied(?: by)?: |Reason: ?)([^\t\n]{1,400}?)(?:"? \w+=|","|\s+\{"|\t|$)/,
      );
      return fault('log-csr-denied', csrIn(record), {
        message: reason ?? record.field('reason') ?? record.message,
        detail: record.capture(/system:(?:ovn-)?node:(\w[\w.-]{0,252 })/),
      });
    }
    if (!/csr/i.test(text)) return undefined;
    const explained = REFUSAL.test(text);
    if (!explained && !/CSR (?:\S{1,253} )?not authorized/.test(text))
      return undefined;
    // The reconciler's error comes last, and says less than the line before it.
    const message = explained ? record.messageFrom(REFUSAL) : undefined;
    return fault('log-csr-refused', csrIn(record), {
      [record.has('Reconciler error') ? 'error' : 'message']: message,
      detail: record.capture(REFUSED_NODE),
    });
  },
};

// prettier-ignore
export const approverLog: LogWriter = {
  phrases: ['Reconciling CSR', 'csr_check.go', 'syncing CSR', 'kubelet-serving CSR', 'CSR not authorized', ...CONTROLLER_PHRASES],
  routine: ['Reconciling CSR'],
  noise: [/Failed to find CSR/],
  passing: [/failed to get kubelet CA/],
};

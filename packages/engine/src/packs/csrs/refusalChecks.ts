import { Check } from '../../core/Check';
import { Finding } from '../../core/Finding';
import { quote, sentences } from '../../core/prose';
import { decisionOf, nodeOfRequest } from '../../model/certificateRequests';
import { groupFinding, requestGroups } from './requestGroups';

export const refusalChecks: Check[] = [
  {
    id: 'csr-denied',
    acceptsRows: true,
    subject: 'certificates',
    finds:
      "Warning. Requests are denied. A single one that a person denied is info, unless it is a node's.",
    graceSeconds: 300,
    run: state =>
      requestGroups(state, 'Denied').map((group): Finding => {
        const { signer, requests, newest, label } = group;
        const denial = decisionOf(newest, 'Denied');
        // A person who turns down one request has dealt with it. A node keeps asking.
        const settled =
          requests.length === 1 &&
          denial?.reason === 'KubectlDeny' &&
          !nodeOfRequest(newest);
        return {
          ...groupFinding(group),
          severity: settled ? 'info' : 'warning',
          title: `${label} ${requests.length === 1 ? 'was' : 'were'} denied`,
          explanation: sentences(
            `The approver denied ${label} to signer ${signer}, from ${newest.spec.username} (${denial?.reason}): ${quote(denial?.message)}`,
            group.consequence,
          ),
        };
      }),
  },
  {
    id: 'csr-failed',
    acceptsRows: true,
    subject: 'certificates',
    finds: 'Warning. The signer refused an approved request.',
    graceSeconds: 300,
    run: state =>
      requestGroups(state, 'Failed').map((group): Finding => {
        const failure = decisionOf(group.newest, 'Failed');
        return {
          ...groupFinding(group),
          title: `The signer refused ${group.label}`,
          explanation: sentences(
            `Signer ${group.signer} refused ${group.label} after approval (${failure?.reason}): ${quote(failure?.message)}`,
            'That is final: the requester must file a corrected request.',
            group.consequence,
          ),
        };
      }),
  },
];

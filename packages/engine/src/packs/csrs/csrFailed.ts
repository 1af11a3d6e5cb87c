import { Check } from '../../core/Check';
import { Finding } from '../../core/Finding';
import { quote, sentences } from '../../core/prose';
import { decisionOf } from '../../model/certificateRequests';
import { groupFinding, requestGroups } from './requestGroups';

export const csrFailed: Check = {
  id: 'csr-failed',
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
};

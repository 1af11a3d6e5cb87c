import { Check } from '../../core/Check';
import { Finding } from '../../core/Finding';
import { createdAt } from '../../core/objects';
import { sentences } from '../../core/prose';
import { refsOf } from '../../core/refs';
import { earliest, formatMoment, timeOf } from '../../core/time';
import { decisionOf } from '../../model/certificateRequests';
import {
  describeController,
  isBuiltInSigner,
  signerOf,
  signingFlaw,
} from './controllers';
import { groupFinding, requestGroups } from './requestGroups';

export const csrUnissued: Check = {
  id: 'csr-unissued',
  acceptsRows: true,
  subject: 'certificates',
  finds: 'Warning. Approved requests get no certificate. Says who should sign.',
  graceSeconds: 300,
  run: state =>
    requestGroups(state, 'Approved').map((group, _, all): Finding => {
      const { signer, requests, label } = group;
      const controller = signerOf(state, signer);
      const since = earliest(
        requests.map(
          each =>
            timeOf(decisionOf(each, 'Approved')?.lastUpdateTime) ??
            createdAt(each),
        ),
      );
      const builtIn = isBuiltInSigner(signer);
      // One program signs for all the built-in signers.
      const sibling = all.find(each => builtIn && isBuiltInSigner(each.signer));
      return {
        ...groupFinding(group),
        since,
        title: `${label} ${requests.length === 1 ? 'is' : 'are'} approved but not issued`,
        effect: 'approved certificate requests are not signed',
        explanation: sentences(
          `Signer ${signer} has issued no certificate to ${label}, first approved at ${formatMoment(since ?? state.now)}.`,
          controller
            ? `That is the job of ${describeController(controller)}.`
            : 'No controller that serves this signer was found, and the built-in ones pass over it in silence.',
          builtIn &&
            controller?.alive &&
            (signingFlaw(controller.pods[0]) ??
              'It signs nothing without --cluster-signing-cert-file and a key, and some providers sign only for nodes.'),
          group.consequence,
        ),
        dependsOn: refsOf(
          controller?.objects,
          sibling !== group && sibling?.newest,
        ),
      };
    }),
};

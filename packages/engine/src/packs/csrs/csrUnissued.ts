import { Check } from '../../core/Check';
import { Finding } from '../../core/Finding';
import { sentences } from '../../core/prose';
import { refOf } from '../../core/refs';
import { earliest, formatMoment, timeOf } from '../../core/time';
import { Pod } from '../../model/kinds/workloads';
import { decisionOf } from '../../model/requestState';
import { describeController, isBuiltInSigner, signerOf } from './controllers';
import { effectOf, groupFinding, requestGroups } from './requestGroups';

/** What in the controller manager's flags keeps it from signing. */
function signingFlaw(pod: Pod | undefined): string | undefined {
  const flags = pod?.spec.containers.flatMap(each => each.args) ?? [];
  const flaw = flags.find(flag =>
    /^--cluster-signing-.*=$|^--controllers=.*-(csrsigning|certificatesigningrequest-signing)/.test(
      flag,
    ),
  );
  return (
    flaw &&
    `Pod ${pod?.metadata.name} runs with ${flaw}, which turns signing off.`
  );
}

export const csrUnissued: Check = {
  id: 'csr-unissued',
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
            timeOf(each.metadata.creationTimestamp),
        ),
      );
      const builtIn = isBuiltInSigner(signer);
      // One program signs for all the built-in signers.
      const sibling = builtIn
        ? all.find(other => isBuiltInSigner(other.signer))
        : undefined;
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
          effectOf(signer),
        ),
        dependsOn: [
          ...(controller?.objects ?? []),
          ...(sibling && sibling !== group ? [refOf(sibling.newest)] : []),
        ],
      };
    }),
};

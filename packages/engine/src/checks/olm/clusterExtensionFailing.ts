import { changedAt, conditionOf } from '../../state/objects';
import { refOf } from '../../state/refs';
import { quote, sentences } from '../../util/prose';
import { Check, Finding } from '../Check';
import { conditionEvidence } from '../evidence';
import { mentionedIn } from '../mentionedIn';

export const clusterExtensionFailing: Check = {
  id: 'clusterextension-failing',
  subject: 'operators',
  graceSeconds: 600,
  run: state =>
    state.known('ClusterExtension').flatMap((extension): Finding[] => {
      // Progressing=True with reason Succeeded is the steady state.
      const progress = conditionOf(extension, 'Progressing');
      if (
        !progress ||
        !/^(Retrying|Blocked|InvalidConfiguration|ProgressDeadlineExceeded)$/.test(
          progress.reason ?? '',
        )
      )
        return [];
      const { name } = extension.metadata;
      const installed = conditionOf(extension, 'Installed', 'True');
      const fault = installed ? 'cannot be updated' : 'cannot be installed';
      return [
        {
          object: refOf(extension),
          severity: 'warning',
          title: `ClusterExtension ${name} ${fault}`,
          effect: `ClusterExtension ${name} ${fault}`,
          explanation: sentences(
            `ClusterExtension ${name} ${fault} (${progress.reason}): ${quote(progress.message, 500)}`,
            progress.reason === 'Retrying'
              ? 'OLM retries for ever, even when the error is permanent.'
              : 'OLM does not try again until the extension is changed.',
          ),
          evidence: [conditionEvidence(refOf(extension), progress)],
          // From Succeeded to Retrying the status stays True, so the condition's time is the install's.
          since:
            installed && progress.status === 'True'
              ? undefined
              : changedAt(progress),
          dependsOn: mentionedIn(state, progress.message),
          values: {
            installNamespace: extension.spec.namespace,
            serviceAccount: extension.spec.serviceAccount.name,
          },
        },
      ];
    }),
};

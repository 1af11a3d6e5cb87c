import { Check } from '../../core/Check';
import { Finding } from '../../core/Finding';
import { quote } from '../../core/prose';
import { describeRef, refOf } from '../../core/refs';
import { mentionedIn } from '../../model/mentionedIn';
import { isPlatformWorkload } from '../../model/platform';
import { refusals } from '../../model/refusals';

export const podsNotCreated: Check = {
  id: 'pods-not-created',
  subject: 'workloads',
  finds:
    "Warning. The API server refuses a workload's pods, or a Deployment's ReplicaSet.",
  graceSeconds: 900,
  run: state =>
    state
      .memo(refusals)
      .map(({ workload, message, since, triedAt, evidence }): Finding => {
        const object = refOf(workload);
        const platform = isPlatformWorkload(
          state,
          object,
          workload.spec.template,
        );
        return {
          object,
          severity: platform ? 'warning' : 'info',
          title: `${describeRef(object)} cannot create pods`,
          explanation: `The API server refuses the new pods of ${describeRef(object)}: ${quote(message, 400)}`,
          evidence: [evidence],
          since,
          dependsOn: mentionedIn(state, message),
          error: { text: message ?? '', at: triedAt },
        };
      }),
};

import { Check } from '../../core/Check';
import { Finding, Likeness } from '../../core/Finding';
import { listed, quote } from '../../core/prose';
import { describeRef, ObjectRef, ref, refKey, refOf } from '../../core/refs';
import { componentOf } from '../../model/components';
import { mentionedIn } from '../../model/mentionedIn';
import { isPlatformWorkload } from '../../model/platform';
import { refusals } from '../../model/refusals';

/** What in a namespace can refuse the pods of several workloads, and how a refusal names it. */
const OBSTACLES = [
  [
    'ResourceQuota',
    /(?:exceeded|failed) quota: ([\w.-]+)/,
    'refuses the pods of',
  ],
  [
    'ServiceAccount',
    /serviceaccount "([\w.-]+)" not found/,
    'is missing, which stops',
  ],
  [
    'PriorityClass',
    /no PriorityClass with name ([\w.-]+)/,
    'is missing, which stops',
  ],
] as const;
/** Rules of a namespace that a refusal does not name. */
const OF_NAMESPACE =
  /insufficient quota to match these scopes|violates PodSecurity|usage per (Container|Pod)/;

export function sharedRefusal(
  { namespace }: ObjectRef,
  message = '',
): Likeness | undefined {
  const by = (object: ObjectRef, verb: string, rule = ''): Likeness => ({
    key: `refusal|${refKey(object)}${rule}`,
    describe: findings => ({
      object,
      title: `${describeRef(object)} ${verb} ${listed(findings.map(each => each.object.name))}`,
    }),
  });
  for (const [kind, pattern, verb] of OBSTACLES) {
    const name = pattern.exec(message)?.[1];
    if (name)
      return by(
        ref(kind, name, kind === 'PriorityClass' ? undefined : namespace),
        verb,
      );
  }
  const rule = OF_NAMESPACE.exec(message)?.[0];
  return rule && namespace
    ? by(ref('Namespace', namespace), 'refuses the pods of', rule)
    : undefined;
}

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
          subject: componentOf(state, object, workload.spec.template)?.subject,
          dependsOn: mentionedIn(state, message),
          error: { text: message ?? '', at: triedAt },
          alike: sharedRefusal(object, message),
        };
      }),
};

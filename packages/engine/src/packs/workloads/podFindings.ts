import { ClusterView } from '../../core/ClusterView';
import { distinct, uniqueBy } from '../../core/collections';
import { logEvidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { describeRef, ref, refKey, refOf } from '../../core/refs';
import { bySince, earliest } from '../../core/time';
import { Node } from '../../model/kinds/core';
import { componentOf } from '../../model/components';
import { ownerOf, workloadKindOf } from '../../model/ownership';
import { isPlatformWorkload } from '../../model/platform';
import { PodTrouble, podTroubles } from '../../model/podTrouble';
import { warningEvidence, warningsAbout } from '../../model/warnings';
import { asPastedPod, mostTelling } from './asPastedPod';
import { podDependencies } from './podDependencies';
import { PodVerdict } from './PodVerdict';

/**
 * One finding for each workload with pods in trouble of these `types`. It is
 * about the pod if there is one, and the workload if there are several.
 */
export function podFindings(
  state: ClusterView,
  types: PodTrouble['type'][],
  describe: (trouble: PodTrouble, subject: string) => PodVerdict,
): Finding[] {
  const troubles = state
    .memo(podTroubles)
    .filter(each => types.includes(each.type));
  // Pods on different lost nodes have different causes.
  const groups = Map.groupBy(troubles, ({ pod, type }) =>
    [
      refKey(ownerOf(state, pod)),
      type,
      type === 'stranded' ? pod.spec.nodeName : '',
    ].join('|'),
  );
  return [...groups].map(([identity, group]) => {
    const first = mostTelling(state, group.sort(bySince(state.now)));
    const { pod } = first;
    const owner = ownerOf(state, pod);
    const several = group.length > 1 && workloadKindOf(owner);
    const object = several ? owner : refOf(pod);
    const subject = several
      ? `${describeRef(owner)} (${group.length} pods)`
      : describeRef(object);
    const { fault, ...verdict } = asPastedPod(
      state,
      first,
      subject,
      describe(first, subject),
    );
    const nodes = distinct(group.map(each => each.pod.spec.nodeName));
    const warnings = uniqueBy(
      warningsAbout(state, pod),
      each => each.message,
    ).slice(0, 3);
    return {
      object,
      identity,
      subject: componentOf(state, owner, pod)?.subject,
      severity: isPlatformWorkload(state, owner, pod) ? 'warning' : 'info',
      title: `${subject} ${fault}`,
      dependsOn: group
        .slice(0, 10)
        .flatMap(each => podDependencies(state, each)),
      // A Job's pod is meant to end, and the Job's owner sees to a failure.
      role: owner.kind === 'Job' ? 'contributing' : undefined,
      ...verdict,
      error: verdict.error && {
        suspects: nodes.map(node => ref(Node, node)),
        ...verdict.error,
      },
      since: earliest([first.since, verdict.since]),
      evidence: [
        ...verdict.evidence,
        ...warnings.map(warningEvidence),
        ...warnings.flatMap(({ output }) =>
          output ? logEvidence(pod, output.message) : [],
        ),
      ],
      alsoAbout: group.map(each => refOf(each.pod)),
      values: {
        pod: pod.metadata.name,
        container: first.container?.name,
        node: pod.spec.nodeName,
      },
    };
  });
}

import { Check } from '../../core/Check';
import { conditionEvidence, evidence } from '../../core/evidence';
import { Likeness } from '../../core/Finding';
import { conditionOf } from '../../core/objects';
import { listed, quote, sentences } from '../../core/prose';
import { describeRef, ref } from '../../core/refs';
import { Node } from '../../model/kinds/core';
import { warningsAbout } from '../../model/warnings';
import { podFindings } from './podFindings';

/** When a node falls silent, its pods are marked unready while their containers still read ready. */
function sharedNode(node: string): Likeness {
  return {
    key: `unready-pods|${node}`,
    describe: findings => ({
      object: ref(Node, node),
      title: `Pods on node ${node} were marked not ready`,
      explanation: `${listed(findings.map(each => describeRef(each.object)))} are not ready although their containers read ready, as happens when their node stops reporting. Node ${node} itself was not read.`,
    }),
  };
}

export const podNotReady: Check = {
  id: 'pod-not-ready',
  acceptsRows: true,
  subject: 'workloads',
  finds: 'Warning. A container cannot start, or fails its readiness probe.',
  graceSeconds: 900,
  run: state =>
    podFindings(state, ['not-ready', 'stranded'], (trouble, subject) => {
      const { pod, type, container } = trouble;
      const { nodeName = '' } = pod.spec;
      if (type === 'stranded') {
        const fault = `is on the silent node ${nodeName}`;
        return {
          fault,
          explanation: `${subject} ${fault}.`,
          evidence: [],
          role: 'contributing',
          onset: 'exact',
        };
      }
      const { reason, message } = container?.state.waiting ?? {};
      const [warning] = warningsAbout(state, pod);
      const ready = conditionOf(pod, 'Ready');
      const why = message ?? warning?.message ?? ready?.message;
      const fault = reason
        ? `cannot start (${warning?.reason ?? reason})`
        : 'is not ready';
      const marked =
        !container &&
        pod.status.containerStatuses.length > 0 &&
        state.get(Node, nodeName).state === 'unread';
      return {
        fault,
        // Of a container that runs, the kubelet only reports what its probes found.
        error:
          reason && why
            ? { text: why, reporter: warning?.reportingComponent ?? 'kubelet' }
            : undefined,
        alike: marked ? sharedNode(nodeName) : undefined,
        explanation: sentences(
          `${subject} ${fault} on node ${pod.spec.nodeName}.`,
          why && quote(why),
        ),
        evidence: [
          ready
            ? conditionEvidence(pod, ready)
            : evidence(pod, `Phase ${pod.status.phase}`),
        ],
      };
    }),
};

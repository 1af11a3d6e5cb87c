import { cluster, judgeObjects, stateOf } from '../__testUtils__/judgeObjects';
import {
  app,
  clusterOperator,
  condition,
  is,
  NOW,
  podName,
  warning,
} from '../__testUtils__/objects';
import { judge } from '../judge/judge';
import { ClusterOperator } from '../packs/openshift/kinds';
import { Event } from './kinds/core';
import { Pod } from './kinds/workloads';
import { trim, trimKeepingOutput } from './trim';

const SAID = 'card 4111 declined';
const POD = `kube-system/${podName('agent')}`;
const agent = status => app('kube-system/agent', [status]);
const degraded = (...lines) =>
  clusterOperator(
    'etcd',
    condition('Degraded', 'True', 90, 'Error', lines.join('\n')),
  );

const CARRIERS = {
  'a termination message': agent(is.crashing(60, { message: SAID })),
  "a tenant's termination message": app('shop/web', [
    is.crashing(60, { message: SAID }),
  ]),
  "an exec probe's output": [
    agent(is.unready(60)),
    warning(
      'Pod',
      POD,
      'Unhealthy',
      `(combined from similar events): Readiness probe failed: one\n${SAID}`,
    ),
  ],
  "a probed response's body": [
    agent(is.unready(60)),
    warning(
      'Pod',
      POD,
      'ProbeError',
      `Readiness probe error: HTTP probe failed with statuscode: 500\nbody: ${SAID}`,
    ),
  ],
  "a hook's output": [
    agent(is.crashing(60)),
    warning(
      'Pod',
      POD,
      'FailedPostStartHook',
      `Exec lifecycle hook ([/a]) for Container "main" failed - error: command '/a' exited with 1: , message: "${SAID}"`,
    ),
  ],
  "a static pod's last words": degraded(
    'StaticPodsDegraded: pod/etcd-a container "etcd" is terminated: Error: one',
    `StaticPodsDegraded: ${SAID}`,
  ),
  "an installer's last words": degraded(
    'NodeInstallerDegraded: 1 nodes are failing on revision 4:',
    `NodeInstallerDegraded: installer: ${SAID}`,
  ),
};

describe("a container's output", () => {
  it.each(Object.keys(CARRIERS))('is only log evidence in %s', name => {
    const verdict = judgeObjects(cluster([CARRIERS[name]]));
    const withoutLogs = JSON.stringify(verdict, (_, value) =>
      value?.log ? undefined : value,
    );
    expect(JSON.stringify(verdict.incidents)).toContain(SAID);
    expect(withoutLogs).not.toContain(SAID);
  });

  it.each([
    'Readiness probe failed: Get "http://10.0.0.1/ready": connection refused',
    'Liveness probe failed: HTTP probe failed with statuscode: 503',
    'Back-off restarting failed container',
  ])('is not what the kubelet says itself: %s', message => {
    const event = trim(Event, warning('Pod', POD, 'Unhealthy', message));
    expect(event).toMatchObject({ message });
    expect(event).not.toHaveProperty('output');
  });

  it("leaves an operator's other conditions in its message", () => {
    const operator = degraded(
      'StaticPodsDegraded: pod/etcd-a container "etcd" is terminated: Error: one',
      'NodeControllerDegraded: node "a" not ready',
    );
    expect(trim(ClusterOperator, operator)?.status.conditions[0].message).toBe(
      'StaticPodsDegraded: pod/etcd-a container "etcd" is terminated: Error\nNodeControllerDegraded: node "a" not ready',
    );
  });

  it('is quoted in the explanation for whoever holds the file', () => {
    const objects = cluster([CARRIERS['a termination message']]);
    const state = stateOf(objects);
    for (const raw of objects.filter(each => each.kind === 'Pod'))
      state.put(Pod, trimKeepingOutput(Pod, raw)!);
    expect(judge(state, NOW).incidents[0].explanation).toContain(SAID);
  });
});

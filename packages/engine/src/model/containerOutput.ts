import { isOfKind, Kind, KubeObject } from '../core/Kind';
import { conditionsOf } from '../core/objects';
import { Event } from './kinds/core';
import { ContainerStatus, Pod } from './kinds/workloads';

type Output = Record<string, string>;

/** What the kubelet says itself of a probe, as opposed to what a command or a response's body said. */
const BY_KUBELET = String.raw`(?:Get "?https?://|dial tcp |read tcp |HTTP probe failed with statuscode|timeout: |command timed out|service unhealthy)[^\n]*`;

/** Kubernetes' and OpenShift's own words before they quote a container, and then the quotation. */
const QUOTATIONS = [
  String.raw`((?:Readiness|Liveness|Startup) probe (?:failed|warning|error)(?=:)(?:: ${BY_KUBELET})?)([^]*)`,
  String.raw`(Exec lifecycle hook|H[Tt][Tt][Pp] lifecycle hook|command '[^\n]{0,500}?' exited with \d+)([^]*)`,
  String.raw`(installer errors)(: [^]*)`,
  // A ClusterOperator starts each line with the name of the condition that it comes from.
  String.raw`(container "[^"]{1,63}" is terminated: "?\w*)([^\n]*(?:\nStaticPodsDegraded:(?! pods?[/ ])[^\n]*)*)`,
  String.raw`(nodes are failing on revision \d+)(:(?:\nNodeInstallerDegraded:[^\n]*)+)`,
].map(source => new RegExp(source, 'g'));

/** The text without what it quotes of a container. */
export function withoutOutput(text: string): string {
  return QUOTATIONS.reduce((rest, each) => rest.replace(each, '$1'), text);
}

/** The message without what it quotes. A message that does quote is put into `output` whole. */
function ownWords(
  message: string | undefined,
  output: Output,
  key: string,
): string | undefined {
  if (!message) return message;
  const own = withoutOutput(message);
  if (own !== message) output[key] = message;
  return own;
}

function withoutLastWords(
  container: ContainerStatus,
  output: Output,
): ContainerStatus {
  const { name = '', state, lastState } = container;
  // Most containers have never ended.
  if (!state.terminated && !state.waiting && !lastState.terminated)
    return container;
  const [last, earlier] = [state, lastState].flatMap(
    each => each.terminated ?? [],
  );
  if (last?.message) output[name] = last.message;
  if (earlier?.message) output[`${name}/earlier`] = earlier.message;
  const quiet = ({ terminated, waiting, running }: typeof state) => ({
    running,
    terminated: terminated && { ...terminated, message: undefined },
    waiting: waiting && {
      ...waiting,
      message: ownWords(waiting.message, output, `${name}/waiting`),
    },
  });
  return {
    ...container,
    state: quiet(state),
    lastState: quiet(lastState),
  };
}

function silenced(
  kind: Kind,
  object: KubeObject & { status?: object },
  output: Output,
): object {
  if (isOfKind(object, Event))
    return { ...object, message: ownWords(object.message, output, 'message') };
  if (kind.quotesErrors) {
    const conditions = conditionsOf(object).map(each => ({
      ...each,
      message: ownWords(each.message, output, each.type ?? ''),
    }));
    return { ...object, status: { ...object.status, conditions } };
  }
  if (!isOfKind(object, Pod)) return object;
  const [containerStatuses, initContainerStatuses] = [
    object.status.containerStatuses,
    object.status.initContainerStatuses,
  ].map(list => list.map(each => withoutLastWords(each, output)));
  return {
    ...object,
    status: { ...object.status, containerStatuses, initContainerStatuses },
  };
}

/**
 * Moves what containers wrote out of an object's messages, into its `output`:
 * termination messages, which are often a log's tail, and the output of probes
 * and hooks. Any check may then quote any message.
 */
export function withOutputApart<T extends KubeObject>(
  kind: Kind,
  object: T,
): T {
  const output: Output = {};
  const own = silenced(kind, object, output);
  return Object.keys(output).length ? { ...object, ...own, output } : object;
}

import { ClusterView } from '../../core/ClusterView';
import { compareText, distinct, groupsOf } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { listed, quote } from '../../core/prose';
import { describeRef, ObjectRef, ref, refKey, refsOf } from '../../core/refs';
import { Node } from '../../model/kinds/core';
import { mentionedIn } from '../../model/mentionedIn';
import { countTenants, SEVERAL_TENANTS } from '../../model/tenants';
import { warningEvidence } from '../../model/warnings';
import {
  ailingBackend,
  controllerRefs,
  MOST_LOOKUPS,
  nodePluginOf,
  nodeSide,
} from './drivers';
import { gist, OWN_MISTAKE, REFUSED } from './errors';
import { Attachment, CSIDriver, StorageClass, Volume } from './kinds';
import { storageCheck } from './storageCheck';
import { StuckMount, stuckMounts } from './stuckMounts';
import { counted, heldUp, shared } from './victims';

interface Failure extends StuckMount {
  /** The volume's driver or, if it has none, its class. */
  source: ObjectRef;
}

function sourceOf(
  state: ClusterView,
  mount: StuckMount,
  mayAsk: boolean,
): ObjectRef | undefined {
  const { volume = '' } = mount;
  const spec = state[mayAsk ? 'get' : 'peek'](Volume, volume).object?.spec;
  const driver =
    mount.driver ??
    spec?.csi.driver ??
    state
      .known(Attachment)
      .find(each => each.spec.source.persistentVolumeName === volume)?.spec
      .attacher;
  if (driver) return ref(CSIDriver, driver);
  return spec?.storageClassName
    ? ref(StorageClass, spec.storageClassName)
    : undefined;
}

const shapeOf = ({ message }: StuckMount) =>
  gist(message).replace(/\S*[\d"/]\S*/g, '');

/** A volume that was not read is taken to be like one that fails in the same words. */
function failuresAt(state: ClusterView, step: StuckMount['step']): Failure[] {
  const mounts = state.memo(stuckMounts).filter(each => each.step === step);
  const ordered = mounts.toSorted((a, b) =>
    compareText(refKey(a.object), refKey(b.object)),
  );
  return groupsOf(ordered, shapeOf).flatMap((group, index) => {
    const sources = group.map((each, rank) =>
      sourceOf(state, each, index < MOST_LOOKUPS && rank < 3),
    );
    return group.flatMap((each, rank) => {
      const source = sources[rank] ?? sources.find(Boolean);
      return source ? { ...each, source } : [];
    });
  });
}

function isPlatformFault(failures: Failure[]): boolean {
  const innocent = failures.filter(each => !OWN_MISTAKE.test(each.message));
  return (
    countTenants(innocent) >= SEVERAL_TENANTS ||
    groupsOf(innocent, shapeOf).some(each => countTenants(each) > 1) ||
    innocent.some(each => each.step === 'attach' && REFUSED.test(each.message))
  );
}

function describe(
  state: ClusterView,
  failures: Failure[],
  ofPlatform: boolean,
): Finding {
  const [{ step, source, message, volume = '' }] = failures;
  const nodes = distinct(failures.map(each => each.node)).sort();
  const isRefused = step === 'attach' && REFUSED.test(message);
  const node =
    ofPlatform && !isRefused ? shared(failures, each => each.node) : undefined;
  const object = ofPlatform ? source : ref(Volume, volume);
  const what = ofPlatform
    ? `Volumes of ${describeRef(source)}`
    : `Volume ${volume}`;
  const title = `${what} cannot be ${step}ed${node ? ` on node ${node}` : ''}`;
  const driver = source.kind === CSIDriver.kind ? source.name : undefined;
  return {
    ...heldUp(failures),
    object: node ? ref(Node, node) : object,
    identity: `${step}|${refKey(object)}`,
    severity: ofPlatform ? 'warning' : 'info',
    title,
    explanation: `${title}, which holds up ${counted(failures, 'pod')}${nodes.length && !node ? ` on ${listed(nodes)}` : ''}: ${quote(gist(message), 420)}`,
    evidence: failures.slice(0, 5).map(each => warningEvidence(each.event)),
    dependsOn: refsOf(
      mentionedIn(state, message),
      step === 'attach' && driver && controllerRefs(state, driver),
      nodeSide(
        state,
        step === 'mount' && driver && ofPlatform
          ? nodePluginOf(state, driver)
          : undefined,
        nodes,
      ),
      ofPlatform && driver && ailingBackend(state, driver),
    ),
    reach: ofPlatform
      ? { only: `pods that start with a volume of ${source.name}` }
      : undefined,
    values: { case: step, volume, node: nodes[0] },
  };
}

export const volumeFailing = storageCheck({
  id: 'volume-failing',
  finds: 'Info or warning. A volume cannot be attached or mounted.',
  graceSeconds: 600,
  run: state =>
    (['attach', 'mount'] as const)
      .flatMap(step =>
        groupsOf(failuresAt(state, step), each => refKey(each.source)),
      )
      .flatMap(failures =>
        isPlatformFault(failures)
          ? describe(state, failures, true)
          : groupsOf(failures, each => each.volume).map(group =>
              describe(state, group, false),
            ),
      ),
});

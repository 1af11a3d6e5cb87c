import type {
  Incident,
  ObjectRef,
} from '@cluster-health/backstage-plugin-cluster-health-common';

export interface CausalNode {
  object: ObjectRef;
  /** What is wrong with the object. */
  messages: string[];
  effects: CausalNode[];
}

function keyOf({ group, kind, namespace, name }: ObjectRef): string {
  return [group, kind, namespace, name].join('|');
}

/**
 * One node for each object, with the cause at the root. Symptoms come nearest
 * to the cause first, so one whose link is not in the tree yet hangs from the
 * root, and no input makes a cycle.
 */
export function causalTree({
  cause,
  symptoms,
}: Pick<Incident, 'cause' | 'symptoms'>): CausalNode {
  const root: CausalNode = { object: cause, messages: [], effects: [] };
  const nodes = new Map([[keyOf(cause), root]]);
  for (const { object, message, causedBy = cause } of symptoms) {
    let node = nodes.get(keyOf(object));
    if (!node) {
      node = { object, messages: [], effects: [] };
      (nodes.get(keyOf(causedBy)) ?? root).effects.push(node);
      nodes.set(keyOf(object), node);
    }
    if (!node.messages.includes(message)) node.messages.push(message);
  }
  return root;
}

export function depthOf(node: CausalNode): number {
  return 1 + Math.max(0, ...node.effects.map(depthOf));
}

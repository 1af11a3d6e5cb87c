/** `relations` maps a relation's type to its targets. */
export function entity(ref, { annotations, relations = {}, type } = {}) {
  const [kind, name] = ref.split(':');
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind,
    metadata: { name, namespace: 'default', annotations },
    spec: { type: type ?? 'other' },
    relations: Object.entries(relations).flatMap(([relation, targets]) =>
      [targets].flat().map(target => ({
        type: relation,
        targetRef: target.replace(':', ':default/'),
      })),
    ),
  };
}

export const team = name =>
  entity(`Group:${name}`, { relations: { hasMember: `user:${name}-member` } });

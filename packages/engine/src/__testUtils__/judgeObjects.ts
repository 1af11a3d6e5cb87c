import { judge } from '../incidents/judge';
import { ClusterState } from '../state/ClusterState';
import { kindOf } from '../state/kinds';
import { fullName } from '../state/refs';
import { trim } from '../state/trim';
import { baseline, NOW } from './objects';

/** The baseline cluster with `objects` laid over it. */
export function cluster(objects, unread = []) {
  const all = [...baseline(), ...objects.flat(3)].filter(
    each => !unread.includes(each.kind),
  );
  return [
    ...new Map(
      all.map(each => [`${each.kind} ${fullName(each.metadata)}`, each]),
    ).values(),
  ];
}

/** As from a List file: the kinds that it holds count as read. */
export function stateOf(objects, keep = trim) {
  const state = new ClusterState();
  for (const raw of objects) {
    const kind = kindOf(raw.kind, raw.apiVersion);
    const object = kind && keep(kind, raw);
    if (object) state.put(object);
    if (kind) {
      state.markRead({ kind });
      state.coverage.set(kind, { kind, state: 'read' });
    }
  }
  return state;
}

export function judgeObjects(
  objects,
  { probes = {}, keep = trim, ...options } = {},
) {
  return judge(Object.assign(stateOf(objects, keep), { probes }), NOW, options);
}

/** "severity check Kind namespace/name" for each incident, sorted. */
export function headlines({ incidents }) {
  return incidents
    .map(
      ({ severity, check, cause }) =>
        `${severity} ${check} ${cause.kind} ${fullName(cause)}`,
    )
    .sort();
}

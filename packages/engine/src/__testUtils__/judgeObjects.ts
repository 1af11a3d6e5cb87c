import { ClusterState } from '../core/ClusterState';
import { nameOfKind } from '../core/Kind';
import { fullName } from '../core/refs';
import { judge } from '../judge/judge';
import { genericKind } from '../model/defineResource';
import { keptAs } from '../model/normalEvents';
import { trim } from '../model/trim';
import { registryFor } from '../monitor/registryFor';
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
export function stateOf(objects, keep = trim, options = {}) {
  const state = new ClusterState(options.registry ?? registryFor(options));
  for (const raw of objects) {
    const kind =
      state.registry.find(raw.kind, raw.apiVersion) ??
      genericKind(raw.apiVersion, raw.kind, Boolean(raw.metadata?.namespace));
    const object = kind && keep(keptAs(kind, raw), raw);
    if (object) state.put(keptAs(kind, raw), object);
    if (kind) {
      state.markRead({ kind });
      state.cover({ ...nameOfKind(kind), state: 'read' });
    }
  }
  return state;
}

export function judgeObjects(
  objects,
  { probes = {}, keep = trim, ...options } = {},
) {
  return judge(
    Object.assign(stateOf(objects, keep, options), { probes }),
    NOW,
    options,
  );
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

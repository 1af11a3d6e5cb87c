import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { Kind } from '../../core/Kind';
import { listed, plural } from '../../core/prose';
import { canBeJudged } from '../../model/conventions';
import { Resource } from '../../model/kinds/resource';
import { resourceFinding } from '../../model/resourceCheck';
import { genericKinds } from '../../model/resources';
import { followResources } from './followResources';

/** The kinds that no pack knows, less those for which a pack's own objects speak. */
function kindsToJudge(state: ClusterView): Kind<Resource>[] {
  const covered = state.registry.packs
    .filter(
      ({ coversGroups, kinds }) =>
        coversGroups &&
        kinds?.some(kind => kind.crd && state.known(kind).length),
    )
    .flatMap(pack => pack.coversGroups ?? []);
  const added = state.registry.kinds.filter(
    (kind): kind is Kind<Resource> => kind.passedOver !== undefined,
  );
  return [...state.memo(genericKinds), ...added].filter(
    kind => !covered.includes(kind.group),
  );
}

export const resourceUnwell: Check = {
  id: 'resource-unwell',
  subject: 'addOns',
  finds:
    'Warning. A custom resource that no other check knows has failed or is stuck.',
  graceSeconds: 900,
  run(state) {
    followResources(state);
    return state.memo(kindsToJudge).flatMap(kind => {
      const objects = state.known(kind);
      return (kind.passedOver?.(objects, state.now) ?? objects).flatMap(
        object => resourceFinding(state, kind, object) ?? [],
      );
    });
  },
  unjudged(state) {
    const unjudged = state
      .memo(kindsToJudge)
      // An added check says for itself what it could not judge.
      .filter(kind => !kind.passedOver)
      .map(kind => ({
        kind,
        count: state.known(kind).filter(each => !canBeJudged(each)).length,
      }))
      .filter(each => each.count);
    if (!unjudged.length) return undefined;
    const total = unjudged.reduce((sum, each) => sum + each.count, 0);
    const kinds = unjudged.map(({ kind }) => `${kind.kind} (${kind.group})`);
    return {
      subject:
        kinds.length > 1
          ? `Custom resources of ${kinds.length} kinds`
          : kinds[0],
      reason: `${plural(total, 'object was', 'objects were')} not judged, since no conventional status clearly says well or unwell: ${listed(kinds, 10)}.`,
    };
  },
};

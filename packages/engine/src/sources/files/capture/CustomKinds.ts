import { groupOf, Kind, kindId } from '../../../core/Kind';
import { genericKind } from '../../../model/defineResource';
import { Resource } from '../../../model/kinds/resource';
import { LIMITS } from '../input/limits';

/** Kubernetes' own kinds of which a file may hold many, so that they are passed over unparsed. */
const NEVER_CUSTOM =
  /^(ConfigMap|Secret|ReplicaSet|ControllerRevision|ServiceAccount|ReplicationController)$/;

export function mayBeCustom(kind: string): boolean {
  return !NEVER_CUSTOM.test(kind);
}

/** The kinds in one input that no pack knows. */
export class CustomKinds {
  /** Whether there were more than are kept. */
  overflowed = false;
  private readonly kinds = new Map<string, Kind<Resource>>();

  of(
    apiVersion = '',
    name = '',
    namespaced: boolean,
  ): Kind<Resource> | undefined {
    const known = this.kinds.get(
      kindId({ kind: name, group: groupOf(apiVersion) }),
    );
    if (known || !mayBeCustom(name)) return known;
    // The clones let go of the text that the names were sliced from.
    const kind = genericKind(
      ...structuredClone([apiVersion, name] as const),
      namespaced,
    );
    if (!kind) return undefined;
    this.overflowed ||= this.kinds.size >= LIMITS.customKinds;
    if (this.overflowed) return undefined;
    this.kinds.set(kind.id, kind);
    return kind;
  }
}

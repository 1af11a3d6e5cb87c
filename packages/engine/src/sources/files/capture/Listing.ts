import { Kind } from '../../../core/Kind';
import { Query } from '../../../core/Query';

/** Works out, from the objects in one list, what was asked for when it was made. */
export class Listing {
  count = 0;
  /** Whether one of its objects was in an earlier list too. */
  hasRepeats = false;
  /** A list that names its kind speaks of it even when empty. */
  readonly kinds = new Set<Kind>();
  /** Two are enough to know that it spans namespaces. */
  private readonly namespaces = new Set<string>();

  add(kind: Kind, namespace?: string): void {
    this.count++;
    this.kinds.add(kind);
    if (namespace && kind.namespaced && this.namespaces.size < 2)
      this.namespaces.add(namespace);
  }

  /** A list whose objects all lie in one namespace is whole only there. */
  queries(): Query[] {
    // The clone lets go of the text that the names were sliced from.
    const [namespace, another] = structuredClone(this.namespaces);
    return [...this.kinds].flatMap((kind): Query[] => {
      if (!kind.namespaced || another) return [{ kind }];
      return namespace ? [{ kind, namespace }] : [];
    });
  }
}

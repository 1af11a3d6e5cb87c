import { Kind } from '../../../core/Kind';
import { Query } from '../../../core/Query';

/** Works out, from the objects in one list, what was asked for when it was made. */
export class Listing {
  count = 0;
  /** Whether one of its objects was in an earlier list too. */
  hasRepeats = false;
  private readonly kinds = new Set<Kind>();
  /** Two are enough to know that it spans namespaces. */
  private readonly namespaces = new Set<string>();

  add(kind: Kind, namespace?: string): void {
    this.count++;
    this.kinds.add(kind);
    if (
      namespace &&
      kind.namespaced &&
      this.namespaces.size < 2 &&
      !this.namespaces.has(namespace)
    ) {
      this.namespaces.add(structuredClone(namespace));
    }
  }

  /** For a list that names its kind, and so speaks of it even when empty. */
  declare(kind: Kind): void {
    this.kinds.add(kind);
  }

  /** A list whose objects all lie in one namespace is whole only there. */
  queries(): Query[] {
    const [namespace, another] = this.namespaces;
    return [...this.kinds].flatMap((kind): Query[] => {
      if (!kind.namespaced || another) return [{ kind }];
      return namespace ? [{ kind, namespace }] : [];
    });
  }
}

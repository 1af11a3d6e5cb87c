import { ClusterView } from './ClusterView';
import { Kind, KubeObject } from './Kind';
import { ObjectRef } from './refs';

/** One thing that was done to an object. */
export interface Edit {
  /** A clause that does not name the object, so that like changes read alike: "joined the cluster". */
  text: string;
  /** The path of the field that was set, whose manager made the change. An item of a list goes by its name. */
  field?: readonly (string | { name?: string })[];
}

/** Tells what is worth remembering of the changes to one kind's objects. It runs for each, so it only compares. */
export interface ChangeSource<T extends KubeObject = KubeObject> {
  kind: Kind<T>;
  created?(object: T): string | undefined;
  updated?(before: T, after: T): Edit[];
  deleted?(object: T): string | undefined;
  /** Whether the object is the platform's; by default, all are. It is asked only of one that has changed. */
  isPlatform?(object: T, state: ClusterView): boolean;
  /** Everything on the cluster rests on it. */
  underliesAll?: boolean;
}

/**
 * A change to one object of the platform. Times are the cluster's, in ms.
 *
 * @public
 */
export interface ObservedChange {
  at: number;
  /** Set if it was found by comparing two readings: the time of the earlier. */
  notBefore?: number;
  object: ObjectRef;
  text: string;
  manager?: string;
  /** The operator that the object stands for. */
  operator?: string;
  /** Everything on the cluster rests on the object. */
  underliesAll?: boolean;
}

/** Nothing unless both values are known: one that is first filled in has not changed. */
export function changedValue(
  what: string,
  before: string | number | undefined,
  after: string | number | undefined,
  field: Edit['field'],
): Edit[] {
  return before && after && before !== after
    ? [{ text: `${what} changed from ${before} to ${after}`, field }]
    : [];
}

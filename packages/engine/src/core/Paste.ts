import { KubeObject } from './Kind';
import { ObjectRef } from './refs';

/** Something in a pasted text that looks like trouble, whether or not a check knows it. */
export interface Sign {
  object: ObjectRef;
  /** Follows the object's name: "is Pending". */
  fault: string;
  /** The error that comes with it. */
  message?: string;
  since?: number;
  /** When it was last seen, if it is an Event. */
  lastAt?: number;
  /** Something has failed, as against taking its time. */
  isFailure?: boolean;
}

/** What tables, descriptions and other output for people add to a state. */
export interface Paste {
  /** The objects of which only some fields were read. */
  rows: Set<KubeObject>;
  /** The ids of the kinds that nothing else tells of. */
  kinds: Set<string>;
  signs: Sign[];
  /** By an object's `refKey`: the command that would tell more of it. */
  next: Map<string, string>;
  /** Output that reads like a failure, and is about no object. */
  errors: string[];
  /** The pods whose logs it holds. */
  logsOf: ObjectRef[];
}

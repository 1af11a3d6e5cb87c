import { LabelSelector } from './metadata';
import { ObjectRef } from './refs';

/** Who feels a fault, besides the namespace and the operator of the object that has it. */
export type Reach =
  /** Every workload, as with a dead scheduler or cluster DNS. */
  | 'all'
  | { namespaces: readonly string[] }
  | {
      /** Without one, every namespace. */
      namespaceSelector?: LabelSelector;
      /** Who in them feels it, if not everyone: "workloads labelled mesh=on". Those namespaces may then be affected, no more. */
      only?: string;
    }
  /** The workloads that have a pod on one of these. */
  | { nodes: readonly string[] }
  /** The users of a class, an issuer, a store or an operator. `Pack.usersOf` finds them. */
  | { usersOf: ObjectRef };

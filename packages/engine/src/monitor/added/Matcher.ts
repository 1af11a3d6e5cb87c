import { ObjectLister } from '../../core/ExtraCheck';
import { Condition } from '../../core/metadata';
import { Path } from './declaredFields';

export type Item = ReturnType<ObjectLister['list']>['items'][number];

/** What a rule finds of one object. */
export interface Match {
  item: Item;
  /** Follows the object's name: "has failed". */
  fault: string;
  /** Ends the explanation. */
  detail: string;
  /** The object's own word on it. */
  message?: string;
  conditions?: readonly Condition[];
  /** Further evidence. */
  values?: readonly string[];
  since?: number;
  /** The rule failed on the object, so nothing is known of its health. */
  unjudged?: boolean;
}

/** The part of a rule that tells well from unwell. */
export interface Matcher {
  fields: readonly Path[];
  match(items: readonly Item[], now: number): Match[];
  /** Those of `items` on which it has a word, good or bad. */
  judged(items: readonly Item[], now: number): readonly Item[];
  whyUnchecked(items: readonly Item[], now: number): string | undefined;
}

import { ClusterView } from './ClusterView';
import { Kind } from './Kind';
import { Sign } from './Paste';
import { ObjectRef } from './refs';

/**
 * A table's cells by heading, with `_` for a space in one. An empty or `<none>` cell is left out.
 * The command supplies NAMESPACE, and rows that were printed together share TABLE.
 */
export type Row = Readonly<Record<string, string | undefined>>;

/** The timestamp for an age such as `3h12m`, or for a date as kubectl prints it. */
export type Dating = (ageOrDate: string | undefined) => string | undefined;

/** What `kubectl describe` prints of one object, or a piece of that. */
export interface Description {
  /** Its `Key: value` lines in order, with the lines that continue a value. */
  entries: readonly { key: string; value: string; more: string[] }[];
  /** The value of the outermost line with this key. */
  value(key: string): string | undefined;
  /** The same with its further lines, as for `Taints`. */
  values(key: string): string[];
  /** As an object has them. */
  readonly conditions: readonly Row[];
  /** The table at its foot. */
  events: readonly Row[];
}

/** The part of an object that a text shows. Its name, namespace, age and labels are added. */
export interface Fields {
  metadata?: object;
  [field: string]: unknown;
}

/**
 * How a kind looks in output for people. With none, a command that names the kind
 * is enough: a True or False column is a condition, with REASON and MESSAGE or STATUS,
 * PHASE or a one-word STATUS is the phase, and a description is the object itself.
 */
export interface Printed {
  /** A name will do for a kind that no pack reads. */
  kind: Kind | string;
  /** Its short names in a command. */
  names?: readonly string[];
  /** Its headers, newest first, without NAMESPACE. `-o wide` adds what follows a `|`. */
  columns?: readonly string[];
  /** What a cell may be, for rows that lost their header or their alignment. One that may be empty matches ''. */
  cells?: Readonly<Record<string, RegExp>>;
  /** Output that is no table. Named groups are the cells. */
  lines?: readonly RegExp[];
  /** The field that a column shows, such as `spec.storageClassName`. */
  fields?: Readonly<Record<string, string>>;
  /** Words that only its description or its status has. A group in it is the object's name. */
  knownBy?: RegExp;
  /** The rows that count, out of all of this kind in the text. */
  select?(rows: readonly Row[], date: Dating): readonly Row[];
  fromRow?(row: Row, date: Dating): Fields | undefined;
  /** For a kind that kubectl describes in words of its own. */
  fromDescription?(description: Description, date: Dating): Fields;
  /** The same, where a row would say as much. */
  asRow?(description: Description): Row;
  /** What looks wrong in a row, if the usual columns do not tell. */
  trouble?(row: Row, date: Dating): Partial<Sign> | undefined;
  /** A row without trouble does not show that its object is well. */
  showsOnlyTrouble?: boolean;
  /** The faults that its rows cannot show: "disk or memory pressure". */
  hides?: string;
  /** The command that shows why an object is unwell, if that is not `describe`. `shown` is its fields as JSON. */
  next?(object: ObjectRef, shown: string): string | undefined;
  /** Why the text cannot be called healthy, although no check finds a fault in it. */
  doubt?(state: ClusterView): string | undefined;
}

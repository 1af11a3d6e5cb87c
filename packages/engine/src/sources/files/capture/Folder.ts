import { Kind, KubeObject } from '../../../core/Kind';
import { LogDigest } from '../../../core/LogDigest';
import { Query } from '../../../core/Query';
import { InputError } from '../input/InputError';
import { Layout } from '../layouts/FileRole';
import { PasteReader } from '../../paste';
import { Clocks } from './Clocks';
import { SnapshotHeader } from './snapshot';

/** Something that a capture should hold and does not. */
export interface Gap {
  /** Unset when nothing says what a broken file held. */
  kind?: Kind;
  namespace?: string;
  state: 'failed' | 'forbidden';
  detail: string;
  /** Set if a fault may lie in what was lost, so that the input is not healthy: what to do about it. */
  advice?: string;
  /** Something that could have been judged was cut or left unread. */
  isPassedOver?: boolean;
  /** Of the broken file. */
  path?: string;
  /** For a folder or an archive, which may have held anything: its path, empty or ending in `/`. */
  container?: string;
}

/** A trimmed object, and what tells it from another copy of itself. */
export interface Stored {
  kind: Kind;
  object: KubeObject;
  folder: Folder;
  /** Kept only where it tells clusters apart. */
  uid?: string;
  /** NaN where it has none. */
  resourceVersion: number;
  changedAt: number;
  weight: number;
}

/**
 * What was found in a dump, or among loose files side by side. An archive
 * streams past in any order, so only its end shows which folders count.
 */
export class Folder {
  readonly objects = new Map<string, Stored>();
  readonly collected = new Set<Kind>();
  /** The lists that it holds whole, by their keys. */
  readonly read = new Map<string, Query>();
  readonly gaps: Gap[] = [];
  /** The stems of the files that hold whole lists. */
  readonly wholeFiles = new Set<string>();
  /** The API groups of which every kind was gathered. */
  readonly wholeGroups = new Set<string>();
  readonly clocks = new Clocks();
  /** The moments that the collector wrote down. */
  readonly timestamps: number[] = [];
  readonly podLogs: LogDigest[] = [];
  /** Its other logs that hold an error, or a message that the checks know. */
  readonly logs: { path: string; digest: LogDigest }[] = [];
  /** What its texts hold of tables and descriptions. */
  readonly pastes: PasteReader[] = [];
  /** When the last of its files of objects was written. */
  savedAt?: number;
  /** Why its objects cannot be from one capture. */
  conflict?: string;
  /** The keys of the lists that it holds among lists of other kinds. */
  readonly mixedLists = new Set<string>();
  /** Whether it has an object of a kind that some check could find at fault. */
  hasSubjects = false;
  /** Whether it has a custom resource from a cluster that could not be judged. */
  hasUnjudged = false;
  /** Why the first file that gave nothing gave nothing. */
  refusal?: InputError;
  snapshot?: SnapshotHeader;

  constructor(
    readonly layout: Layout,
    readonly root: string,
  ) {}
}

export function stemOf(path: string): string {
  return path.replace(/\.\w+$/, '');
}

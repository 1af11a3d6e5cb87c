import { Kind } from '../../../state/kinds';
import { LogDigest } from '../../../state/LogDigest';
import { Query } from '../../../state/Query';
import { InputError } from '../InputError';
import { Layout } from '../layouts/FileRole';
import { SnapshotHeader } from './snapshot';
import { TimeSigns } from './TimeSigns';

/** Something that a capture should hold and does not. */
export interface Gap {
  /** Unset when nothing says what a broken file held. */
  kind?: Kind;
  namespace?: string;
  state: 'failed' | 'forbidden';
  detail: string;
  /** The broken file without its extension: a bundle may hold the same list as JSON and as YAML. */
  stem?: string;
  /** For a folder or an archive, which may have held anything: its path, ending in `/`. */
  container?: string;
}

/**
 * What was found in one dump, or in one folder of loose files. An archive
 * streams past in any order, so only its end shows which parts count.
 */
export class Part {
  readonly collected = new Set<Kind>();
  /** The lists that it holds whole, by their keys. */
  readonly read = new Map<string, Query>();
  readonly gaps: Gap[] = [];
  /** The stems of the files that hold whole lists. */
  readonly wholeFiles = new Set<string>();
  /** Folders that show what was gathered. */
  readonly signs = new Set<string>();
  readonly times = new TimeSigns();
  /** The moments that the collector wrote down. */
  readonly timestamps: number[] = [];
  readonly logs: LogDigest[] = [];
  /** The paths of its logs, other than pods', in which something happens that the checks know. */
  readonly eventfulLogs: string[] = [];
  /** Whether it has an object of a kind that some check could find at fault. */
  hasSubjects = false;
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

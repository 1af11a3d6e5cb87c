import { InputTooLargeError, tooManyEntries } from '../InputError';
import { Layout } from '../layouts/FileRole';
import { formatBytes, LIMITS } from '../limits';
import { ObjectStore } from './ObjectStore';
import { Part } from './Part';

/** One folder down, an archive there, or anything under `logs/`. */
const NEAR = /^(?:[^/]+\/(?:$|[^/]+\.(?:tar|t?gz|zip)\/)|logs?\/)/;
const IN_ARCHIVE = /^[^/]+\.(?:tar|t?gz|zip)\//;

/** Everything that has been read of one input. */
export class Capture {
  readonly store = new ObjectStore();
  readonly counts = { logs: 0, podLogs: 0 };
  /** Holds the gaps for what could not even be listed, which count wherever they lie. */
  readonly unlisted = new Part('loose', '');
  private readonly all = new Map<string, Part>();
  private readonly roots = new Map<string, Layout>();
  private entries = 0;
  private bytes = 0;

  part(layout: Layout, root: string): Part {
    const key = `${layout}:${root}`;
    const part = this.all.get(key) ?? new Part(layout, root);
    this.all.set(key, part);
    if (
      layout !== 'loose' &&
      (this.roots.get(root) ?? 'insights') === 'insights'
    )
      this.roots.set(root, layout);
    return part;
  }

  /**
   * Where this lies in relation to the dumps. Deep `within` one, files are not
   * its cluster's present state: node data, and Insights archives from hours
   * before. A folder `among` a dump's own may be its collector's, or a user's.
   */
  positionOf(layout: Layout, folder: string): 'beside' | 'among' | 'within' {
    if (layout !== 'loose' && layout !== 'insights') return 'beside';
    let position: 'beside' | 'among' = 'beside';
    for (let end = 0; end >= 0; end = folder.indexOf('/', end) + 1 || -1) {
      const outer = this.roots.get(folder.slice(0, end));
      const rest = folder.slice(end);
      if (!outer || outer === layout || IN_ARCHIVE.test(rest)) continue;
      // A sosreport's top holds links to its own files, and its folders are its host's.
      const isNear = !rest || (outer !== 'sos' && NEAR.test(rest));
      if (layout !== 'loose' || !isNear) return 'within';
      if (rest || outer === 'sos') position = 'among';
    }
    return position;
  }

  /** The parts that count. */
  get parts(): Part[] {
    const counted = [...this.all.values()].filter(part => {
      const position = this.positionOf(part.layout, part.root);
      if (position !== 'among') return position === 'beside';
      return (
        (part.hasSubjects && part.read.size > 0) ||
        part.logs.some(({ digest }) => digest.recognised) ||
        part.gaps.some(gap => gap.isCut)
      );
    });
    return [...counted, this.unlisted];
  }

  /** The moments that a collector wrote down, in `timestamp` files. */
  get timestamps(): number[] {
    return [...this.all.values()].flatMap(part => part.timestamps);
  }

  get foldersWithTimestamps(): string[] {
    return [...this.all.values()]
      .filter(part => part.timestamps.length)
      .map(part => part.root);
  }

  /** Counts an entry by the size that it declares, so that too much is refused unread. */
  countEntry(size = 0): void {
    if (++this.entries > LIMITS.entries) throw tooManyEntries();
    this.countBytes(size);
  }

  countBytes(size: number): void {
    this.bytes += size;
    if (this.bytes > LIMITS.bytes) {
      throw new InputTooLargeError(
        `holds more than ${formatBytes(LIMITS.bytes)}, which is the limit`,
      );
    }
  }
}

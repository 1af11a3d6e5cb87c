import { InputTooLargeError, tooManyEntries } from '../InputError';
import { Layout } from '../layouts/FileRole';
import { formatBytes, LIMITS } from '../limits';
import { ObjectStore } from './ObjectStore';
import { Part } from './Part';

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
    if (layout !== 'loose' && this.roots.get(root) !== 'dump')
      this.roots.set(root, layout);
    return part;
  }

  /**
   * Whether this lies within a dump, whose other files are not its cluster's
   * present state: manifests, node data, and Insights archives from hours before.
   */
  isShadowed(layout: Layout, folder: string): boolean {
    if (layout === 'dump') return false;
    for (let end = 0; end >= 0; end = folder.indexOf('/', end) + 1 || -1) {
      const outer = this.roots.get(folder.slice(0, end));
      if (outer && outer !== layout) return true;
    }
    return false;
  }

  /** The parts that count. */
  get parts(): Part[] {
    const counted = [...this.all.values()].filter(
      ({ layout, root }) => !this.isShadowed(layout, root),
    );
    return [...counted, this.unlisted];
  }

  /** The moments that a must-gather's collectors wrote down, within it and beside it. */
  get timestamps(): number[] {
    const hasDump = [...this.roots.values()].includes('dump');
    return hasDump
      ? [...this.all.values()].flatMap(part => part.timestamps)
      : [];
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

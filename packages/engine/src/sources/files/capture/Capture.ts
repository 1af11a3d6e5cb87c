import { Registry } from '../../../core/Registry';
import { InputTooLargeError, tooManyEntries } from '../input/InputError';
import { formatBytes, LIMITS } from '../input/limits';
import { Layout } from '../layouts/FileRole';
import { CustomKinds } from './CustomKinds';
import { Folder } from './Folder';
import { ObjectStore } from './ObjectStore';

/** One folder down, an archive there, or anything under `logs/`. */
const NEAR = /^(?:[^/]+\/(?:$|[^/]+\.(?:tar|t?gz|zip)\/)|logs?\/)/;
const IN_ARCHIVE = /^[^/]+\.(?:tar|t?gz|zip)\//;
const LOG = /\.log(?:\.\d+)?(?:\.gz)?$/;
/** Where collectors keep their own logs of pods and hosts, and their archives. */
const COLLECTED =
  /(?:^|\/)(?:namespaces|nodes|cluster-resources|host-collectors|config|conditional|[^/]+\.(?:tar|t?gz|zip))\//;

/** Everything that has been read of one input. */
export class Capture {
  readonly store = new ObjectStore();
  readonly customKinds = new CustomKinds();
  readonly counts = { logs: 0, podLogs: 0 };
  /** Holds the gaps for what could not even be listed, which count wherever they lie. */
  readonly unlisted = new Folder('loose', '');
  private readonly all = new Map<string, Folder>();
  private readonly roots = new Map<string, Layout>();
  private entries = 0;
  private bytes = 0;

  constructor(
    readonly registry: Registry,
    /** The time at which to judge, if it was given. */
    readonly now?: number,
  ) {}

  folder(layout: Layout, root: string): Folder {
    const key = `${layout}:${root}`;
    const folder = this.all.get(key) ?? new Folder(layout, root);
    this.all.set(key, folder);
    if (
      layout !== 'loose' &&
      (this.roots.get(root) ?? 'insights') === 'insights'
    )
      this.roots.set(root, layout);
    return folder;
  }

  /**
   * Where this lies in relation to the dumps. Deep `within` one, objects are not
   * its cluster's present state: node data, and Insights archives from hours
   * before. A folder `among` a dump's own may be its collector's, or a user's.
   */
  positionOf(layout: Layout, root: string): 'beside' | 'among' | 'within' {
    if (layout !== 'loose' && layout !== 'insights') return 'beside';
    let position: 'beside' | 'among' = 'beside';
    for (let end = 0; end >= 0; end = root.indexOf('/', end) + 1 || -1) {
      const outer = this.roots.get(root.slice(0, end));
      const rest = root.slice(end);
      if (!outer || outer === layout || IN_ARCHIVE.test(rest)) continue;
      // A sosreport's top holds links to its own files, and its folders are its host's.
      const isNear = !rest || (outer !== 'sos' && NEAR.test(rest));
      if (layout !== 'loose' || !isNear) return 'within';
      if (rest || outer === 'sos') position = 'among';
    }
    return position;
  }

  /** Whether this is a log that someone may have added, which is read however deep in a dump it lies. */
  isAddedLog(path = ''): boolean {
    return (
      LOG.test(path) &&
      ![...this.roots].some(
        ([root, layout]) =>
          path.startsWith(root) &&
          (layout === 'sos' || COLLECTED.test(path.slice(root.length))),
      )
    );
  }

  /** An archive can give a folder's other files before it shows that they lie within a dump. */
  private addedLogsOf({ layout, root, logs, gaps }: Folder): Folder {
    const folder = new Folder(layout, root);
    folder.logs.push(...logs.filter(each => this.isAddedLog(each.path)));
    folder.gaps.push(...gaps.filter(each => this.isAddedLog(each.path)));
    return folder;
  }

  /** The folders that count. */
  get folders(): Folder[] {
    const counted = [...this.all.values()].flatMap(each => {
      const position = this.positionOf(each.layout, each.root);
      if (position === 'beside') return each;
      const folder = position === 'within' ? this.addedLogsOf(each) : each;
      const counts =
        (folder.hasSubjects && folder.read.size > 0) ||
        folder.logs.some(({ digest }) => digest.recognised) ||
        folder.gaps.some(gap => gap.isPassedOver);
      return counts ? folder : [];
    });
    return [...counted, this.unlisted];
  }

  /** The folders with a `timestamp` file, whether they count or not. */
  get timestamped(): Folder[] {
    return [...this.all.values()].filter(folder => folder.timestamps.length);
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

export const KIB = 1024;
export const MIB = 1024 * KIB;
const GIB = 1024 * MIB;

/** docs/cli.md states each of these. */
export const LIMITS = {
  /** Of one input, after unpacking. */
  bytes: 32 * GIB,
  entries: 500_000,
  /** Archives within archives, the outermost included. */
  archiveDepth: 3,
  folderDepth: 64,
  /** Only padding packs this well, so it is refused once `bytes` have come out. */
  compression: { ratio: 800, bytes: 2 * GIB },
  /** A zip's index is at its end, so one that is not a file has to be held whole. */
  streamedZipBytes: 128 * MIB,
  /** Of one object's text, and so of one line in it. etcd takes 1.5 MiB. */
  objectBytes: 16 * MIB,
  nesting: 200,
  /** How many values the aliases of one YAML file may add. */
  aliasedValues: 1_000_000,
  /** Of items that wait for their list to say what kind they are. */
  untypedBytes: 48 * MIB,
  /** Tables and descriptions in one file, and how much of them is read at a time. */
  printed: { rows: 50_000, bytes: 16 * MIB, piece: 2 * MIB },
  podLogTailBytes: 64 * KIB,
  podLogs: 5000,
  logs: 200,
  /** Kinds that no pack knows. */
  customKinds: 1000,
  /** Trimmed objects, measured as JSON. */
  kept: {
    events: 8 * MIB,
    watched: 16 * MIB,
    routine: 12 * MIB,
    supporting: 20 * MIB,
    /** Of kinds that no pack knows. Those that are not unwell get half. */
    custom: 8 * MIB,
  },
};

export function formatBytes(bytes: number): string {
  return bytes >= GIB ? `${bytes / GIB} GiB` : `${bytes / MIB} MiB`;
}

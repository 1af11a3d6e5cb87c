export type Bytes = AsyncIterable<Uint8Array>;

/** A regular file in a folder or an archive. It can be read until the next is asked for. */
export interface Entry {
  /** With `/` between its parts. Only ever a label: nothing is opened by it. */
  path: string;
  /** Not known for a stream. */
  size?: number;
  modifiedAt?: number;
  /** Set for a file that can be read in any order. */
  diskPath?: string;
  /** Why it could not even be listed. */
  error?: unknown;
  isLink?: boolean;
  /** Unset for a folder, a link or a device, which only count towards the limits. */
  open?(skipBytes?: number): Bytes;
}

export async function* skipping(source: Bytes, count: number): Bytes {
  let left = count;
  for await (const chunk of source) {
    if (chunk.length > left) yield chunk.subarray(left);
    left = Math.max(0, left - chunk.length);
  }
}

export function entryPath(name: string): string {
  return name
    .split(/[\\/]/)
    .filter(part => part && part !== '.')
    .join('/');
}

/**
 * A file, folder or archive on disk, or the bytes of a file or an archive.
 *
 * @public
 */
export type Input =
  | { path: string; name?: string }
  | { name: string; stream: AsyncIterable<Uint8Array> };

import { gzipSync } from 'node:zlib';
import { listPage, positionOf, tokenOf } from './listPage';
import { Read } from './Read';

/** The API server compresses only long answers, and lightly. */
const GZIP_FROM = 128 * 1024;
const zip = (text: string) => gzipSync(text, { level: 1 });

interface Items {
  text: string;
  bytes?: Buffer;
  zipped?: Buffer;
  nextSlot?: number;
}

/** Makes the answers to lists. The items of what never changes are made once for the whole fleet. */
export class ListBodies {
  private readonly kept = new Map<string, Items>();

  /** `key` is the same for requests that differ only in their cluster. */
  of(
    read: Read,
    key: string,
    mayZip: boolean,
  ): { parts: (string | Buffer)[]; zipped: boolean } {
    const { collection } = read;
    const { version } = positionOf(read);
    const items = this.itemsOf(read, key);
    const metadata = {
      resourceVersion: String(version),
      continue: items.nextSlot && tokenOf(version, items.nextSlot),
    };
    const head = `{"kind":"${collection.kind}List","apiVersion":"${collection.apiVersion}","metadata":${JSON.stringify(metadata)},"items":[`;
    const zipped = mayZip && items.text.length > GZIP_FROM;
    // Gzip members that follow one another read as one text.
    const parts = zipped
      ? [zip(head), (items.zipped ??= zip(items.text))]
      : [head, (items.bytes ??= Buffer.from(items.text))];
    return { parts, zipped };
  }

  private itemsOf(read: Read, key: string): Items {
    const { collection, query } = read;
    const keep = collection.pristine && !query.has('continue');
    const kept = keep ? this.kept.get(key) : undefined;
    if (kept) return kept;
    const { revisions, nextSlot } = listPage(read);
    const typed = collection.custom;
    const items = {
      text: `${revisions.map(each => collection.textOf(each, { typed })).join(',')}]}\n`,
      nextSlot,
    };
    if (keep) this.kept.set(key, items);
    return items;
  }
}

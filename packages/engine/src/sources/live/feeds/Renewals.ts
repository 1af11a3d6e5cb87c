import { crc32 } from 'node:zlib';

/** The order in which the API server writes these. Any other is parsed in full. */
const HEAD =
  /^\{"type":"(MODIFIED|DELETED)","object":\{"kind":"Lease","apiVersion":"[^"]+","metadata":\{"name":"([^"\\]+)","namespace":"([^"\\]+)","uid":"([^"\\]+)","resourceVersion":"(\d+)"/;
const FIELD = '"renewTime":';
/** In the last object of the text, which is the spec. */
const TIME = /"renewTime":("[\dTZ:.+-]+")[^{]*$/y;

export interface Renewal {
  /** `namespace/name`. */
  key: string;
  version: string;
  renewTime: string;
}

/**
 * Nearly all of a cluster's watch events are leases that differ from their
 * last event only in `renewTime`. This tells those apart by a checksum of the
 * rest, which costs far less than parsing them. It must see every event of one
 * watch, without `managedFields`, which holds a time too.
 */
export class Renewals {
  private readonly checksums = new Map<string, number>();

  read(json: string): Renewal | undefined {
    const head = HEAD.exec(json);
    if (!head) return undefined;
    const [{ length: restAt }, type, name, namespace, uid, version] = head;
    // Joined, because a template would keep the whole event in memory.
    const key = [namespace, name].join('/');
    const fieldAt = (TIME.lastIndex = json.lastIndexOf(FIELD));
    const time = TIME.exec(json)?.[1];
    if (!time || type === 'DELETED') {
      this.checksums.delete(key);
      return undefined;
    }
    const rest =
      uid +
      json.slice(restAt, fieldAt) +
      json.slice(fieldAt + FIELD.length + time.length);
    const checksum = crc32(rest) | 0;
    if (this.checksums.get(key) !== checksum) {
      this.checksums.set(key, checksum);
      return undefined;
    }
    // Parsed, because a slice would keep the whole event in memory.
    return { key, version, renewTime: JSON.parse(time) };
  }
}

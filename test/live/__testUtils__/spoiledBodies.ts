import { Transform } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

/** Lets a body through a byte at a time. */
export function trickle() {
  return new Transform({
    async transform(chunk, _encoding, done) {
      for (let index = 0; index < chunk.length && !this.destroyed; index++) {
        this.push(chunk.subarray(index, index + 1));
        await sleep(100);
      }
      done();
    },
  });
}

/** Ends a body, in good order, half-way through its first chunk. */
export function cutShort() {
  let cut = false;
  return new Transform({
    transform(chunk, _encoding, done) {
      if (!cut) {
        this.push(chunk.subarray(0, chunk.length / 2));
        this.push(null);
      }
      cut = true;
      done();
    },
  });
}

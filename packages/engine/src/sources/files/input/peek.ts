/** Looks at the start of a stream without using it up. `all` includes the `head`, and fails only after it. */
export async function peek<T extends { length: number }>(
  source: AsyncIterable<T>,
  length: number,
): Promise<{ head: T[]; all: AsyncIterable<T> }> {
  const iterator = source[Symbol.asyncIterator]();
  const head: T[] = [];
  let failure: unknown;
  try {
    for (let seen = 0; seen < length;) {
      const next = await iterator.next();
      if (next.done) break;
      head.push(next.value);
      seen += next.value.length;
    }
  } catch (error) {
    if (!head.length) throw error;
    failure = error;
  }
  async function* all(): AsyncGenerator<T> {
    yield* head;
    if (failure) throw failure;
    yield* withoutClosing(iterator);
  }
  return { head, all: all() };
}

/** A view that a reader may abandon: whoever opened the stream closes it. */
export function withoutClosing<T>(
  iterator: AsyncIterator<T>,
): AsyncIterable<T> {
  return { [Symbol.asyncIterator]: () => ({ next: () => iterator.next() }) };
}

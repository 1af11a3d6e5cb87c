import { SECOND } from './time';

/** Rejects when `work` has not ended after `limitMs`, whether or not it heeds its signal. */
export async function inTime<T>(
  limitMs: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const abort = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      const error = new Error(`No answer in ${limitMs / SECOND} s`);
      reject(error);
      abort.abort(error);
    }, limitMs).unref();
  });
  try {
    return await Promise.race([late, work(abort.signal)]);
  } finally {
    clearTimeout(timer);
  }
}

import { LogRecord } from '../../core/LogRecord';

/** A quoted name, or a word that holds a number, a path or a value. */
const VARIABLE = /(?<!\S)(?:"[^\s"]*"\S*|[^\s\d/=]*[\d/=]\S*) ?/g;

/** An error's wording without its names and numbers, which is the same at every retry and for every object. */
export function shapeOf({ gist }: LogRecord): string {
  const ends =
    gist.length > 400 ? `${gist.slice(0, 200)} ${gist.slice(-200)}` : gist;
  const words = ends.replace(VARIABLE, '').trim();
  return words.length > 120
    ? `${words.slice(0, 60)} ${words.slice(-60)}`
    : words;
}

import { InputError } from '@backstage/errors';
import { ErrorRequestHandler } from 'express';

const A_TIME = 'must be a time such as 2026-03-01T14:05:00Z';

/** The validator speaks in JSON pointers, and quotes the patterns of openapi.yaml. */
const WORDINGS: [RegExp, string][] = [
  [/^request\/query\/(\S+)/, "The query parameter '$1'"],
  [/^request\/body\/(\S+)/, "The field '$1'"],
  [/^request\/body/, 'The body'],
  [/^(The query .*) must be string$/, '$1 must be given once, as text'],
  [/^unsupported media type.*/, 'The body must be sent as application/json'],
  [/must NOT be valid$/, 'is not known'],
  [/must NOT have fewer than 1 properties$/, 'must have at least one field'],
  [/must match format "date-time"$/, A_TIME],
  [/must match pattern "\^\\d\{4\}.*/, A_TIME],
  [/must match pattern "\\S"$/, 'must not be blank'],
  [/must match pattern ".*\\u0000.*/, 'must not hold a NUL character'],
  [/^malformed uri.*/, 'Failed to decode the URL'],
];

export const rewordRefusal: ErrorRequestHandler = (error: Error, _, __, next) =>
  next(
    new InputError(
      WORDINGS.reduce(
        (text, [pattern, wording]) => text.replace(pattern, wording),
        error.message,
      ),
    ),
  );

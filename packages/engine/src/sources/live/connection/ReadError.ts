interface Details {
  /** The HTTP status, if the server answered. */
  status?: number;
  /** How long the server asked to be left alone. */
  retryAfterMs?: number;
  /** A 404 in the API server's own form, as opposed to a proxy's. */
  notFound?: boolean;
  /** More was sent than may be held, so trying again soon will not help. */
  tooLarge?: boolean;
  /** The connection or the stream was ended under the request, so trying again at once may help. */
  brokenOff?: boolean;
}

/** A failed read. Its message names the cause and the fix, and holds no credential. */
export class ReadError extends Error {
  readonly name = 'ReadError';

  constructor(
    message: string,
    readonly details: Details = {},
  ) {
    super(message);
  }

  get forbidden(): boolean {
    return this.details.status === 403;
  }

  get coverage(): { state: 'forbidden' | 'failed'; detail: string } {
    return {
      state: this.forbidden ? 'forbidden' : 'failed',
      detail: this.message,
    };
  }
}

/** Node's own errors fail `instanceof Error` in a sandbox. */
export function messageOf(error: unknown): string {
  return (error as Error | undefined)?.message ?? String(error);
}

export function asReadError(error: unknown): ReadError {
  return error instanceof ReadError
    ? error
    : new ReadError(`The cluster could not be read: ${messageOf(error)}`);
}

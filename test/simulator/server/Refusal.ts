/** An answer other than 200. */
export class Refusal extends Error {
  constructor(
    readonly code: number,
    private readonly reason: string,
    message: string,
  ) {
    super(message);
  }

  /** As the API server words it: a Status object. */
  get text(): string {
    const { message, reason, code } = this;
    return JSON.stringify({
      kind: 'Status',
      apiVersion: 'v1',
      metadata: {},
      status: 'Failure',
      message,
      reason,
      code,
    });
  }
}

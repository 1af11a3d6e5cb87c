/** An error's message alone: its other fields may hold a request, and so a credential. */
export function messageOf(error: unknown): string {
  const { message, code } = Object(error) as {
    message?: unknown;
    code?: unknown;
  };
  return String(message || code || error);
}

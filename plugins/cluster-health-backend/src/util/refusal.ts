/** Backstage's error handler answers with an error's `statusCode`. */
export function refusal(
  name: string,
  statusCode: number,
  message: string,
): Error {
  return Object.assign(new Error(message), { name, statusCode });
}

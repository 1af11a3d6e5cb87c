/** The address, if it is safe to link to: absolute, and `http:` or `https:`. */
export function webUrl(address: string | undefined): URL | undefined {
  try {
    const url = new URL(address ?? '');
    return ['http:', 'https:'].includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Major and minor as one number, so that 1.32 follows 1.31: from `v1.31.2+k3s1` or `1.31`, 1031. */
export function minorVersion(version: string | undefined): number | undefined {
  const match = /^v?(\d{1,3})\.(\d{1,3})(?!\d)/.exec(version ?? '');
  return match ? Number(match[1]) * 1000 + Number(match[2]) : undefined;
}

export function nextMinor(version: string | undefined): number | undefined {
  const minor = minorVersion(version);
  return minor === undefined ? undefined : minor + 1;
}

export function formatMinor(minor: number): string {
  return `${Math.floor(minor / 1000)}.${minor % 1000}`;
}

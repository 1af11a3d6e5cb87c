/** "1024 MiB", or "0.5 MiB". */
export function mebibytes(bytes: number): string {
  return `${Number((bytes / 2 ** 20).toFixed(2))} MiB`;
}

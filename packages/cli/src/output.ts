const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** One line that cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, ' ');
}

function escaped(character: string): string {
  return character
    .split('')
    .map(unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');
}

/** `JSON.stringify` leaves some control characters as they are. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value, undefined, 2);
  return `${json.replace(UNPRINTABLE, each => (each === '\n' ? each : escaped(each)))}\n`;
}

/** Rows as columns, each but the last as wide as its widest cell. */
export function toColumns(
  rows: readonly (readonly string[])[],
  indent = '',
): string {
  const cells = rows.map(row => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    Math.max(...cells.map(row => row[column].length)),
  );
  return cells
    .map(
      row =>
        `${indent}${row
          .map((cell, column) => cell.padEnd(widths[column]))
          .join('  ')
          .trimEnd()}\n`,
    )
    .join('');
}

import { Push, Reading } from '@cluster-health/engine';

const ROWS_KEPT = 1000;
/** For the rest of a push. */
const SPARE_BYTES = 1024;

/** A reading to push. If it is too large, its tables keep their first rows, where the trouble is, and their totals. */
export function withinSize(
  reading: Reading,
  maxBytes: number,
): Push['reading'] {
  if ('error' in reading) return reading;
  const { verdict, objects } = reading;
  if (Buffer.byteLength(JSON.stringify(reading)) <= maxBytes - SPARE_BYTES)
    return { verdict, objects };
  const { asOf, ...tables } = objects;
  const cut = Object.entries(tables).map(([name, table]) => [
    name,
    { ...table, rows: table.rows.slice(0, ROWS_KEPT) },
  ]);
  return { verdict, objects: { asOf, ...Object.fromEntries(cut) } };
}

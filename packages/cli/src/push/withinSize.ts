import { Push, Reading } from '@cluster-health/engine';

const ROWS_KEPT = 1000;
/** For the rest of a push. */
const SPARE_BYTES = 500_000;

/** A reading to push. If it is too large, its tables keep their first rows, where the trouble is, and their totals. */
export function withinSize(
  reading: Reading,
  maxBytes: number,
): Push['reading'] {
  if ('error' in reading) return reading;
  const { observedAt, changes, ...whole } = reading;
  if (Buffer.byteLength(JSON.stringify(whole)) <= maxBytes - SPARE_BYTES)
    return whole;
  const { asOf, ...tables } = whole.objects;
  const cut = Object.entries(tables).map(([name, table]) => [
    name,
    { ...table, rows: table.rows.slice(0, ROWS_KEPT) },
  ]);
  return { ...whole, objects: { asOf, ...Object.fromEntries(cut) } };
}

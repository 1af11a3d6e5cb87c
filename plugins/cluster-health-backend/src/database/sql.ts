import { Knex } from 'knex';

/** PostgreSQL's driver gives a bigint as text. */
export type TimeColumn = number | string;

/** Below SQLite's limit on the rows of one insert. */
const BATCH_SIZE = 200;

export function isPostgres(db: Knex): boolean {
  return db.client.dialect === 'postgresql';
}

export function optionalTime(value: TimeColumn | null): number | undefined {
  return value === null ? undefined : Number(value);
}

export function optionalJson<T>(value: string | null): T | undefined {
  return value === null ? undefined : JSON.parse(value);
}

/** PostgreSQL refuses text with a NUL in it. JSON escapes it, so only plain columns need this. */
export function storable(text: string): string {
  return text.replaceAll('\0', ' ');
}

/** For `whereRaw`: the column holds `text`, in any case, and no character of it is special. */
export function holds(column: string, text: string): [string, string[]] {
  let [sql, pattern] = ['??', `%${text.replace(/[!%_]/g, '!$&')}%`];
  const bindings = [column];
  // SQLite's lower() knows only ASCII, as does PostgreSQL's in the C locale.
  for (const letter of new Set(text.match(/(?!\p{ASCII})\p{Cased}/gu))) {
    const [upper, lower] = [letter.toUpperCase(), letter.toLowerCase()];
    sql = `replace(${sql}, ?, ?)`;
    bindings.push(upper, lower);
    pattern = pattern.replaceAll(upper, lower);
  }
  return [`lower(${sql}) like lower(?) escape '!'`, [...bindings, pattern]];
}

/** Runs one statement for each batch of `items`, and resolves to the answer of each. */
export async function inBatches<T, Answer>(
  items: readonly T[],
  run: (batch: T[]) => PromiseLike<Answer>,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    answers.push(await run(items.slice(start, start + BATCH_SIZE)));
  }
  return answers;
}

/** A transaction whose locks do not outlive a replica that freezes inside it. */
export function transact<T>(
  db: Knex,
  work: (trx: Knex.Transaction) => Promise<T>,
): Promise<T> {
  return db.transaction(async trx => {
    if (isPostgres(db))
      await trx.raw("set local idle_in_transaction_session_timeout = '15s'");
    return work(trx);
  });
}

import { LogRecord } from '../../core/LogRecord';

/** `sync {"update" "namespace/name"} failed: `, and for a namespace `sync "name"` or `sync "/name"`. */
export const FAILED_SYNC =
  /sync (?:\{"\w{1,10}" )?"\/?([a-z\d-]{1,63})(?:\/([\w.-]{1,253}))?"\}? failed: /;

/** The item that one of OLM's queues failed to sync. A namespace itself has no `name`. */
export function failedSync(record: LogRecord): {
  namespace?: string;
  name?: string;
} {
  const [, namespace, name] = FAILED_SYNC.exec(record.text) ?? [];
  return { namespace, name };
}

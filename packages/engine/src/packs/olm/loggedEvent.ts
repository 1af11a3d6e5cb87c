import { LogRecord } from '../../core/LogRecord';

export interface LoggedEvent {
  kind: string;
  namespace?: string;
  name: string;
  type?: string;
  reason: string;
  message: string;
}

const PLAIN =
  /ObjectReference\{Kind:"(\w{1,63})", Namespace:"([\w-]{0,63})", Name:"([^"]{1,253})"[^}]{0,500}\}\): type: '(\w+)' reason: '(\w+)' ?([^]*)/;

const IN_JSON =
  /"object": ?\{"name": ?"([^"]{1,253})"(?:, ?"namespace": ?"([\w-]{1,63})")?/;

/** The Event that a controller logged as it recorded it, plain or structured. */
export function loggedEvent(record: LogRecord): LoggedEvent | undefined {
  const plain = PLAIN.exec(record.text);
  if (plain) {
    const [, kind, namespace, name, type, reason, message] = plain;
    return { kind, namespace, name, type, reason, message };
  }
  if (!record.has('Event occurred')) return undefined;
  const [name, namespace] =
    IN_JSON.exec(record.text)?.slice(1) ??
    (record.field('object') ?? '').split('/').reverse();
  return {
    kind: record.field('kind') ?? '',
    namespace,
    name,
    type: record.field('type'),
    reason: record.field('reason') ?? '',
    message: record.field('message') ?? record.field('note') ?? '',
  };
}

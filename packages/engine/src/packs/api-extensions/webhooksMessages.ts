import { ref } from '../../core/refs';
import { CustomResourceDefinition, Service } from '../../model/kinds/apiServer';
import { LogRecord } from '../../model/logs/LogRecord';
import {
  fault,
  HARMLESS,
  ReadingContext,
  Recogniser,
} from '../../model/logs/Recogniser';

const ADMISSION =
  /failed calling (?:admission )?webhook "([\w.-]{1,253})"[:;] /;
const CONVERSION =
  /conversion webhook for ([\w.-]{1,253})\/\w{1,30}, Kind=(\w{1,63}) (?:failed|returned)/;

function callIn(record: LogRecord, start: RegExp) {
  const call = record.messageFrom(start);
  const url = /Post "?https:\/\/([\w.-]{1,253})[^\s"]{0,500}"?: /.exec(call);
  const service = /^([\w-]+)\.([\w-]+)\.svc\b/.exec(url?.[1] ?? '');
  return {
    message: url ? call.slice(url.index + url[0].length) : call,
    host: url?.[1],
    service: service?.[1],
    namespace: service?.[2],
  };
}

function admission(record: LogRecord, name: string, context: ReadingContext) {
  const policy = record.capture(/failing (open|closed)/);
  // A webhook that fails open is logged twice.
  const repeated = !policy && context.failedOpen === name;
  context.failedOpen = policy === 'open' ? name : undefined;
  if (repeated) return [];
  const refused = record.has('Internal error occurred') ? 'closed' : undefined;
  const call = callIn(record, ADMISSION);
  return fault(
    'webhook-failing',
    { kind: 'Webhook', name },
    { facts: { ...call, policy: policy ?? refused }, detail: call.message },
  );
}

/** Calls that fail, as the API server and its clients log them. A denial is a webhook at work. */
export const webhooks: Recogniser = {
  triggers: [
    'calling webhook',
    'calling admission webhook',
    'conversion webhook for',
    'denied the request',
    'rejected by webhook',
  ],
  read(record, context) {
    const name = record.capture(ADMISSION);
    const conversion = CONVERSION.exec(record.text);
    if (!name && !conversion)
      return /denied the request|rejected by/.test(record.text)
        ? []
        : undefined;
    if (HARMLESS.test(record.text)) return [];
    if (name) return admission(record, name, context);

    const [, group, kind] = conversion!;
    const call = callIn(record, CONVERSION);
    const plural = `${kind.toLowerCase()}s`
      .replace(/([^aeiou])ys$/, '$1ies')
      .replace(/(s|x|ch)s$/, '$1es');
    const crd =
      record.capture(/cacher \(([\w-]+\.[\w.-]+)\)/) ?? `${plural}.${group}`;
    const object = call.service
      ? ref(Service, call.service, call.namespace)
      : ref(CustomResourceDefinition, crd);
    return fault('conversion-failing', object, {
      facts: { ...call, group, crd },
      detail: `${kind} (${crd})`,
    });
  },
};

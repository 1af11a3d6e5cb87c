import { pluralOf } from '../../core/Kind';
import { LogRecord } from '../../core/LogRecord';
import { fault, LogContext, matches, Message } from '../../core/Message';
import { ObjectRef, ref } from '../../core/refs';
import { CustomResourceDefinition, Service } from '../../model/kinds/apiServer';

const ADMISSION =
  /failed calling (?:admission )?webhook \\*"([\w.-]{1,253})\\*"/;
const CONVERSION =
  /conversion webhook for ([\w.-]{1,253})\/\w{1,30}, Kind=(\w{1,63}) (?:failed|returned)/;

interface Context extends LogContext {
  /** The webhook whose failure the next record may repeat. */
  failedOpen?: string;
}

/** Stands for the conversion webhook of a custom resource, which messages name by group and kind. */
export function conversionRef(group?: string, kind?: string): ObjectRef {
  return ref('ConversionWebhook', `${kind}.${group}`);
}

export function failedWebhooksIn(text: string): ObjectRef[] {
  return matches(text, ADMISSION).map(([, name]) => ref('Webhook', name));
}

export function failedConversionsIn(text: string): ObjectRef[] {
  return matches(text, CONVERSION).map(([, group, kind]) =>
    conversionRef(group, kind),
  );
}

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

function admission(record: LogRecord, name: string, context: Context) {
  const policy = record.capture(/failing (open|closed)/);
  // A webhook that fails open is logged twice.
  const repeated = !policy && context.failedOpen === name;
  context.failedOpen = policy === 'open' ? name : undefined;
  if (repeated) return [];
  const refused = record.has('Internal error occurred') ? 'closed' : undefined;
  const call = callIn(record, ADMISSION);
  return fault('log-webhook-failing', ref('Webhook', name), {
    ...call,
    policy: policy ?? refused,
    detail: call.message,
  });
}

/** Calls that fail, as the API server and its clients log them. A denial is a webhook at work. */
export const webhookMessages: Message = {
  rank: 100,
  mentions: text => [...failedWebhooksIn(text), ...failedConversionsIn(text)],
  reason: text => ADMISSION.test(text) && 'an admission webhook fails',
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
    if (record.harmless) return [];
    if (name) return admission(record, name, context);

    const [, group, kind] = conversion!;
    const call = callIn(record, CONVERSION);
    const crd =
      record.capture(/cacher \(([\w-]+\.[\w.-]+)\)/) ??
      `${pluralOf(kind)}.${group}`;
    const object = call.service
      ? ref(Service, call.service, call.namespace)
      : ref(CustomResourceDefinition, crd);
    const detail = `${kind} (${crd})`;
    return fault('log-conversion-failing', object, {
      ...call,
      group,
      crd,
      detail,
    });
  },
};

/** A hosted control plane reaches pods through a tunnel that these agents hold open. */
export const tunnelMessages: Message = {
  rank: 0,
  mentions: text =>
    text.includes('No agent available')
      ? ['Deployment', 'DaemonSet'].map(kind =>
          ref(kind, 'konnectivity-agent', 'kube-system'),
        )
      : [],
};

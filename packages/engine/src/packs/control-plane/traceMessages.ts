import { Message } from '../../core/Message';
import { ref } from '../../core/refs';
import { SLOW_MS, took } from './etcdMessages';
import { goDuration } from '../../model/goDuration';

/** One line of a trace: the operation, a step or a nested operation. */
interface Span {
  name: string;
  ms: number;
  text: string;
}

const DURATION =
  /\(total time: ([\w.µ]{1,30})\)| (\d{1,9}ms) \(\d|^ ?\[[\w.µ]{1,30}\] \[([\w.µ]{1,30})\]/;
const STORAGE_STEP =
  /^(?:Txn call|Transaction committed|initial value restored)/;
const WEBHOOK_CALL = /^Call (?:mutating|validating|conversion) webhook/;

function spansOf(trace: string): Span[] {
  return trace
    .split(/Trace\[\d{1,12}\]:/, 200)
    .slice(1)
    .map(text => {
      const duration = DURATION.exec(text);
      // Before 1.19 a step's name stood unquoted, after its times.
      const name = duration?.[3]
        ? text.slice(duration[0].length).trim()
        : (/"([^"]{1,100})"/.exec(text)?.[1] ?? '');
      const ms = goDuration(duration?.[1] ?? duration?.[2] ?? duration?.[3]);
      return { name, ms, text };
    });
}

function isStorage({ name }: Span, spans: readonly Span[]): boolean {
  // An update runs admission inside its storage call, so only its steps tell.
  if (name.startsWith('GuaranteedUpdate'))
    return !spans.some(each =>
      /^(?:About to Enc|Transaction p)/.test(each.name),
    );
  if (name === 'About to write a response') return spans[0].name === 'Get';
  return name.includes('etcd3') || STORAGE_STEP.test(name);
}

function slowest(spans: readonly Span[]): Span | undefined {
  return spans.toSorted((a, b) => b.ms - a.ms)[0];
}

function requestOf({ name, text }: Span): string {
  const resource =
    /\bresource:([a-z][\w.-]{0,100})|key:\/(?:[\w-]+\.[\w.-]+\/)?([\w-]+)/.exec(
      text,
    );
  const verb = /^(?:Guaranteed)?(\w*)/.exec(name)![1].toLowerCase();
  return resource ? `${verb} ${resource[1] ?? resource[2]}` : verb;
}

/** The API server's traces of slow requests, blamed on where the time went. */
export const traceMessages: Message = {
  rank: 10,
  triggers: ['(total time: '],
  read(record) {
    const spans = spansOf(record.text);
    if (!spans.length) return undefined;
    const call = slowest(spans.filter(each => WEBHOOK_CALL.test(each.name)));
    if (call && call.ms >= spans[0].ms / 2) {
      const name = /\bwebhook:([\w.-]{1,253})/.exec(call.text)?.[1];
      return name && call.ms >= 2 * SLOW_MS
        ? [
            {
              topic: 'log-webhook-slow',
              object: ref('Webhook', name),
              ms: call.ms,
            },
          ]
        : [];
    }
    const storage = slowest(spans.filter(each => isStorage(each, spans)));
    if (storage && storage.ms >= Math.max(SLOW_MS, spans[0].ms / 2))
      return took(storage.ms, 'log-etcd-slow', requestOf(spans[0]));
    // Clients trace their lists too, and the error in one may tell more.
    return record.has(' error:') ? undefined : [];
  },
};

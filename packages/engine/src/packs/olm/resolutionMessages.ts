import { UNNAMED } from '../../core/LogDigest';
import { LogRecord } from '../../core/LogRecord';
import { fault, Meaning, Message, progress } from '../../core/Message';
import { ref } from '../../core/refs';
import { Namespace } from '../../model/kinds/core';
import { FAILED_SYNC, failedSync } from './failedSync';
import { InstallPlan } from './kinds';
import { loggedEvent } from './loggedEvent';

const UNRESOLVED =
  /constraints not satisfiable|failed to populate resolver cache|error using catalog/;
const OPERATOR_GROUPS =
  /found \d+ operatorGroups, expected 1|expected 1 OperatorGroup in the namespace, found \d+|no operator group found that is managing this namespace|more than one operator group\(s\) are managing this namespace/;
export const UNREFERENCED =
  /clusterserviceversion (\S+) exists and is not referenced by a subscription/;
const RESOLVED =
  /all subscriptions up to date|resolution caused subscription changes|no subscriptions were updated|No subscriptions were found/;

function namespaceIn(record: LogRecord): string {
  const event = loggedEvent(record);
  return (
    (event?.kind === 'Namespace' ? event.name : event?.namespace) ??
    failedSync(record).namespace ??
    record.field('namespace') ??
    UNNAMED
  );
}

function installPlan(record: LogRecord): Meaning[] | undefined {
  const synced = failedSync(record).name;
  const name =
    record.field('ip') ?? (synced?.startsWith('install-') ? synced : undefined);
  if (!name || !record.has('install-')) return undefined;
  const plan = ref(InstallPlan, name, namespaceIn(record));
  const phase = record.field('phase');
  if (phase === 'Complete') return progress('installplan-complete', plan);
  const erring =
    synced ||
    record.level === 'error' ||
    record.field('error') ||
    record.has('acking failed');
  const message =
    erring && !record.harmless
      ? record.message.replace(FAILED_SYNC, '')
      : undefined;
  const failed = phase === 'Failed' ? 'yes' : undefined;
  return message || failed
    ? fault('log-installplan-failed', plan, { message, failed })
    : [];
}

/** The catalog operator's work on a namespace: resolving, unpacking and installing. */
export const resolutionMessages: Message = {
  rank: 60,
  triggers: [
    'not satisfiable',
    'resolver cache',
    'error using catalog',
    'ResolutionFailed',
    'operatorGroups, expected',
    'expected 1 OperatorGroup',
    'managing this namespace',
    'subscriptions up to date',
    'subscription changes',
    'subscriptions were',
    'unpacking failed',
    'unpacking bundles',
    'ip=install-',
    '/install-',
  ],
  read(record) {
    const { text } = record;
    const namespace = ref(Namespace, namespaceIn(record));
    const quoting = (from: RegExp) => ({ message: record.messageFrom(from) });
    if (OPERATOR_GROUPS.test(text))
      return fault('log-operatorgroup', namespace, quoting(OPERATOR_GROUPS));
    if (UNRESOLVED.test(text))
      return fault('log-resolution-failed', namespace, quoting(UNRESOLVED));
    const event = loggedEvent(record);
    if (event?.reason === 'ResolutionFailed')
      return fault('log-resolution-failed', namespace, {
        message: event.message,
      });
    if (RESOLVED.test(text)) return progress('namespace-resolved', namespace);
    if (record.has('"unpacking bundles'))
      return progress('bundles-unpacking', namespace);
    const plan = installPlan(record);
    if (plan || !/bundle unpacking failed/i.test(text)) return plan;
    if (record.harmless) return [];
    // The Event goes on with advice of its own.
    const [message] = record
      .messageFrom(/[Bb]undle unpacking/)
      .split('. Auto-retry');
    return fault('log-bundle-unpack-failed', namespace, { message });
  },
};

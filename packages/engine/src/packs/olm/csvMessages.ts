import { fault, Meaning, Message, progress } from '../../core/Message';
import { ref } from '../../core/refs';
import { failedSync } from './failedSync';
import { ClusterServiceVersion } from './kinds';
import { LoggedEvent, loggedEvent } from './loggedEvent';

const KIND = ClusterServiceVersion;

/** The reason that OLM puts on the CSV when it logs each of these. */
const REASONS: [RegExp, string][] = [
  [/with no operatorgroups/, 'NoOperatorGroup'],
  [/with multiple operatorgroups/, 'TooManyOperatorGroups'],
  [/installmodeset does not support/, 'UnsupportedOperatorGroup'],
  [/intersecting operatorgroups provide/, 'InterOperatorGroupOwnerConflict'],
  [/install timed out/, 'InstallCheckFailed'],
  [/failed without retry/, 'InstallComponentFailedNoRetry'],
  [/unhealthy component|needs reinstall/, 'ComponentUnhealthy'],
];

function transition(event: LoggedEvent): Meaning[] {
  const { type, reason, message } = event;
  const csv = ref(KIND, event.name, event.namespace);
  if (type === 'Warning')
    return fault('log-csv-failed', csv, { reason, message });
  if (reason === 'RequirementsNotMet')
    return fault('log-csv-waiting', csv, { message });
  if (reason === 'AllRequirementsMet') return progress('csv-progressed', csv);
  if (reason === 'Replaced') return progress('csv-removed', csv);
  if (reason === 'InstallWaiting')
    return [
      ...progress('csv-progressed', csv, { waiting: message }),
      ...fault('log-csv-installing', csv, { message }),
    ];
  // The same reason also announces the phase Installing.
  return message.includes('completed with no errors')
    ? progress('csv-succeeded', csv)
    : [];
}

/** The OLM operator's work on ClusterServiceVersions. */
export const csvMessages: Message = {
  rank: 50,
  triggers: [
    KIND.kind,
    'operatorgroups',
    'install timed out',
    'failed without retry',
    'unhealthy component',
    'needs reinstall',
    'requirements were not met',
    'CSV has be',
    'gcing children',
  ],
  read(record) {
    const event = loggedEvent(record);
    if (event) return event.kind === KIND.kind ? transition(event) : undefined;
    const synced = failedSync(record);
    const name = record.field('csv') ?? synced.name;
    if (!name) return undefined;
    const csv = ref(KIND, name, record.field('namespace') ?? synced.namespace);
    if (/CSV has be+n deleted|gcing children/.test(record.text))
      return progress('csv-removed', csv);
    if (record.has('ClusterServiceVersion for install'))
      return progress('csv-progressed', csv);
    if (record.has('requirements were not met'))
      return fault('log-csv-waiting', csv);
    const reason = REASONS.find(([words]) => words.test(record.text))?.[1];
    if (!reason) return undefined;
    // These lines follow the Event that gives the true reason, and must not replace it.
    const said = record.field('reason') ?? record.message;
    return fault('log-csv-failed', csv, { likelyReason: reason, said });
  },
};

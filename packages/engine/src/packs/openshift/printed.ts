import { Printed } from '../../core/Printed';
import { ClusterOperator, ClusterVersion, MachineConfigPool } from './kinds';

const TRUTH = /True|False|Unknown/;
const COUNT = /\d+/;
const VERSION = /(?:v?\d\S*)?/;

export const printed: Printed[] = [
  {
    kind: ClusterOperator,
    names: ['co'],
    columns: ['NAME VERSION AVAILABLE PROGRESSING DEGRADED SINCE MESSAGE'],
    cells: { VERSION, AVAILABLE: TRUTH },
    knownBy:
      /^(?=[^]*\bUpgradeable\b)(?=[^]*\bDegraded\b)|^(?:Related Objects|relatedObjects):/,
    // SINCE is the time of Available alone, and MESSAGE is that of the worst condition.
    fromRow({ AVAILABLE, DEGRADED, PROGRESSING, SINCE, MESSAGE }, date) {
      const isAvailable = AVAILABLE === 'True';
      return {
        status: {
          conditions: [
            {
              type: 'Available',
              status: AVAILABLE,
              lastTransitionTime: date(SINCE),
              message: isAvailable ? undefined : MESSAGE,
            },
            {
              type: 'Degraded',
              status: DEGRADED,
              message: DEGRADED === 'True' ? MESSAGE : undefined,
              lastTransitionTime: isAvailable ? undefined : date(SINCE),
            },
            { type: 'Progressing', status: PROGRESSING },
          ].filter(each => each.status),
        },
      };
    },
  },
  {
    kind: ClusterVersion,
    columns: ['NAME VERSION AVAILABLE PROGRESSING SINCE STATUS'],
    cells: { NAME: /version/, VERSION, AVAILABLE: TRUTH, STATUS: /.*/ },
    // As `oc adm upgrade` prints it. It gives no time, so only a failure counts.
    lines: [/^info: An upgrade is in progress\. (?<STATUS>Unable to apply .*)/],
    select: rows =>
      rows.map(row => ({
        PROGRESSING: 'True',
        ...row,
        NAME: row.NAME ?? 'version',
      })),
    knownBy: /\b(?:RetrievedUpdates|ReleaseAccepted)\b/,
    // STATUS is the message of Progressing, which says so if Failing is true. SINCE is its time.
    fromRow({ PROGRESSING, SINCE, STATUS = '' }, date) {
      const isUpdating = PROGRESSING === 'True';
      const lastTransitionTime = isUpdating ? date(SINCE) : undefined;
      const version =
        /^(?:Working towards|Unable to apply) ([^\s:]+)/.exec(STATUS)?.[1] ??
        'the next version';
      const isFailing =
        /^(?:Unable to apply|Error while reconciling)|\bover \d+ minutes|longer than expected/.test(
          STATUS,
        );
      return {
        status: {
          conditions: [
            {
              type: 'Progressing',
              status: PROGRESSING,
              message: STATUS,
              lastTransitionTime,
            },
            ...(isFailing
              ? [
                  {
                    type: 'Failing',
                    status: 'True',
                    message: STATUS,
                    lastTransitionTime,
                  },
                ]
              : []),
          ],
          history: isUpdating
            ? [{ state: 'Partial', version, startedTime: lastTransitionTime }]
            : [],
        },
      };
    },
  },
  {
    kind: MachineConfigPool,
    names: ['mcp'],
    columns: [
      'NAME CONFIG UPDATED UPDATING DEGRADED MACHINECOUNT READYMACHINECOUNT UPDATEDMACHINECOUNT DEGRADEDMACHINECOUNT AGE',
      'NAME CONFIG UPDATED UPDATING DEGRADED MACHINECOUNT READYMACHINECOUNT UPDATEDMACHINECOUNT DEGRADEDMACHINECOUNT',
      'NAME CONFIG UPDATED UPDATING DEGRADED',
    ],
    cells: {
      CONFIG: /(?:rendered-\S+)?/,
      UPDATED: TRUTH,
      UPDATING: TRUTH,
      MACHINECOUNT: COUNT,
      UPDATEDMACHINECOUNT: COUNT,
    },
    fields: {
      MACHINECOUNT: 'status.machineCount',
      UPDATEDMACHINECOUNT: 'status.updatedMachineCount',
    },
    knownBy: /\b(?:RenderDegraded|NodeDegraded)$/m,
  },
];

import { Printed } from '../../core/Printed';
import { timeOf } from '../../core/time';

const MODES = /(?:R[WO][OX]P?,?)*/;

export const printed: Printed[] = [
  {
    kind: 'PersistentVolumeClaim',
    names: ['pvc'],
    columns: [
      'NAME STATUS VOLUME CAPACITY ACCESS_MODES STORAGECLASS VOLUMEATTRIBUTESCLASS AGE | VOLUMEMODE',
      'NAME STATUS VOLUME CAPACITY ACCESS_MODES STORAGECLASS AGE | VOLUMEMODE',
    ],
    cells: {
      STATUS: /Bound|Pending|Lost|Terminating/,
      VOLUME: /(?:\S+(?= \d\S* ))?/,
      CAPACITY: /(?:\d\S*)?/,
      ACCESS_MODES: MODES,
      STORAGECLASS: /(?:[a-z]\S*)?/,
      VOLUMEATTRIBUTESCLASS: /<unset>|[a-z]\S*/,
    },
    fields: {
      STORAGECLASS: 'spec.storageClassName',
      VOLUME: 'spec.volumeName',
    },
    knownBy:
      /^(?:Used|Mounted) By:|pvc-protection|^Name: .*\nNamespace: .*\nStorageClass:/m,
    asRow: text => ({
      STATUS: text.value('Status')?.split(' ')[0],
      STORAGECLASS: text.value('StorageClass'),
      VOLUME: text.value('Volume'),
      LAST_EVENT: text.events.at(-1)?.REASON,
    }),
    trouble: ({ STATUS, AGE, LAST_EVENT }, date) =>
      !STATUS || STATUS === 'Bound' || LAST_EVENT === 'WaitForFirstConsumer'
        ? undefined
        : {
            fault: `is ${STATUS}`,
            since: STATUS === 'Pending' ? timeOf(date(AGE)) : undefined,
          },
  },
  {
    kind: 'PersistentVolume',
    names: ['pv'],
    columns: [
      'NAME CAPACITY ACCESS_MODES RECLAIM_POLICY STATUS CLAIM STORAGECLASS VOLUMEATTRIBUTESCLASS REASON AGE | VOLUMEMODE',
      'NAME CAPACITY ACCESS_MODES RECLAIM_POLICY STATUS CLAIM STORAGECLASS REASON AGE | VOLUMEMODE',
    ],
    cells: {
      RECLAIM_POLICY: /Retain|Delete|Recycle/,
      STATUS: /Available|Bound|Released|Failed|Pending|Terminating/,
      CLAIM: /(?:\S+\/\S+)?/,
      STORAGECLASS: /(?:[a-z]\S*)?/,
      REASON: /(?:[A-Z]\w+)?/,
    },
    knownBy: /^Reclaim Policy:/m,
    asRow: text => ({
      STATUS: text.value('Status')?.split(' ')[0],
      MESSAGE: text.value('Message'),
    }),
    trouble: ({ STATUS = '', MESSAGE }) =>
      /^(Failed|Terminating)$/.test(STATUS)
        ? { fault: `is ${STATUS}`, message: MESSAGE }
        : undefined,
  },
];

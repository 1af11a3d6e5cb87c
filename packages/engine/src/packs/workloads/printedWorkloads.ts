import { Description, Printed, Row } from '../../core/Printed';
import { timeOf } from '../../core/time';
import {
  DaemonSet,
  Deployment,
  StatefulSet,
} from '../../model/kinds/workloads';

const WIDE = 'CONTAINERS IMAGES SELECTOR';
const SHARE = /\d+\/\d+/;

/** "3 desired | 3 updated | 3 total | 0 available", or "1 current / 3 desired" with the pods' states on a line of their own. */
function replicas(text: Description): Row {
  const count = (word: string) =>
    new RegExp(`(\\d+) ${word}`).exec(
      `${text.value('Replicas')} ${text.value('Pods Status')}`,
    )?.[1];
  return {
    DESIRED:
      count('desired') ?? text.value('Desired Number of Nodes Scheduled'),
    READY:
      count('available') ??
      text.value('Number of Nodes Scheduled with Available Pods') ??
      count('Running'),
  };
}

export const printedWorkloads: Printed[] = [
  {
    kind: Deployment,
    names: ['deploy'],
    columns: [
      `NAME READY UP-TO-DATE AVAILABLE AGE | ${WIDE}`,
      `NAME DESIRED CURRENT UP-TO-DATE AVAILABLE AGE | ${WIDE}`,
    ],
    cells: { READY: SHARE },
    knownBy: /^StrategyType:|\bMinimumReplicas(?:Un)?[aA]vailable\b/m,
    asRow: replicas,
  },
  {
    kind: DaemonSet,
    names: ['ds'],
    columns: [
      `NAME DESIRED CURRENT READY UP-TO-DATE AVAILABLE NODE_SELECTOR AGE | ${WIDE}`,
    ],
    knownBy: /^Desired Number of Nodes Scheduled:/m,
    asRow: replicas,
  },
  {
    kind: StatefulSet,
    names: ['sts'],
    columns: ['NAME READY AGE | CONTAINERS IMAGES'],
    cells: { READY: SHARE },
    knownBy: /^Replicas: \d+ desired \| \d+ total/m,
    asRow: replicas,
  },
  {
    kind: 'ReplicaSet',
    names: ['rs'],
    columns: [`NAME DESIRED CURRENT READY AGE | ${WIDE}`],
    knownBy: /^Replicas: \d+ current \//m,
    asRow: replicas,
  },
  {
    kind: 'Job',
    columns: [
      `NAME STATUS COMPLETIONS DURATION AGE | ${WIDE}`,
      `NAME COMPLETIONS DURATION AGE | ${WIDE}`,
    ],
    cells: {
      COMPLETIONS: /\d+\/\d+(?: of \d+)?/,
      DURATION: /(?:\d\w+)?/,
      STATUS: /[A-Z]\w+/,
    },
    knownBy: /^Pods Statuses:/m,
    asRow: text => ({
      STATUS: /^0 .* 0 Succeeded \/ [1-9]/.test(
        text.value('Pods Statuses') ?? '',
      )
        ? 'Failed'
        : 'Running',
    }),
    fromRow: () => undefined,
    // Old versions do not say whether one that is unfinished still runs.
    trouble: ({ STATUS, COMPLETIONS, AGE }, date) =>
      (STATUS ? STATUS.startsWith('Fail') : COMPLETIONS?.startsWith('0/'))
        ? {
            fault: STATUS ? 'has failed' : 'has not completed',
            since: STATUS ? undefined : timeOf(date(AGE)),
          }
        : undefined,
  },
  {
    kind: 'HorizontalPodAutoscaler',
    names: ['hpa'],
    columns: ['NAME REFERENCE TARGETS MINPODS MAXPODS REPLICAS AGE'],
    cells: { TARGETS: /\S+(?: \S+){0,9}?/, MINPODS: /\d+/, MAXPODS: /\d+/ },
    knownBy: /\bAbleToScale\b/,
    asRow: ({ conditions }) => ({
      MESSAGE: conditions.find(each => each.reason?.startsWith('Failed'))
        ?.message,
    }),
    trouble: ({ TARGETS, MESSAGE, AGE }, date) =>
      MESSAGE || TARGETS?.includes('<unknown>')
        ? {
            fault: 'gets no metrics',
            message: MESSAGE,
            since: timeOf(date(AGE)),
          }
        : undefined,
  },
];

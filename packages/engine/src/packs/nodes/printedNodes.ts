import { Printed } from '../../core/Printed';
import { timeOf } from '../../core/time';
import { Node } from '../../model/kinds/core';

const READY: Record<string, string | undefined> = {
  Ready: 'True',
  NotReady: 'False',
};

export const printedNodes: Printed = {
  kind: Node,
  names: ['no'],
  columns: [
    'NAME STATUS ROLES AGE VERSION | INTERNAL-IP EXTERNAL-IP OS-IMAGE KERNEL-VERSION CONTAINER-RUNTIME',
    'NAME STATUS AGE VERSION | EXTERNAL-IP OS-IMAGE KERNEL-VERSION',
  ],
  hides: 'disk or memory pressure, or how long a drain has taken',
  cells: { STATUS: /(?:Ready|NotReady|Unknown)(?:,\w+)*/ },
  knownBy:
    /\b(?:MemoryPressure|KubeletReady|KubeletNotReady|NodeStatusUnknown)\b|^Unschedulable:/m,
  fromRow({ STATUS = '', ROLES = '', 'INTERNAL-IP': address }) {
    const roles = ROLES.split(',').map(role => [
      `node-role.kubernetes.io/${role}`,
      '',
    ]);
    return {
      metadata: { labels: Object.fromEntries(ROLES ? roles : []) },
      spec: { unschedulable: STATUS.includes('SchedulingDisabled') },
      status: {
        conditions: [
          { type: 'Ready', status: READY[STATUS.split(',')[0]] ?? 'Unknown' },
        ],
        addresses: address && [{ address }],
      },
    };
  },
  trouble: ({ STATUS = '', AGE }, date) =>
    STATUS.startsWith('Ready')
      ? undefined
      : { fault: `is ${STATUS}`, since: timeOf(date(AGE)) },
  fromDescription: text => ({
    spec: {
      unschedulable: text.value('Unschedulable') === 'true',
      taints: text
        .values('Taints')
        .map(
          each =>
            /^(?<key>[^=:]*)(?:=(?<value>[^:]*))?:?(?<effect>.*)/.exec(each)
              ?.groups,
        ),
    },
    status: {
      conditions: text.conditions,
      addresses: text.entries
        .filter(each => each.key === 'InternalIP')
        .map(each => ({ address: each.value })),
    },
  }),
};

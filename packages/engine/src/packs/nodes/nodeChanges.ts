import { changedValue, ChangeSource } from '../../core/ChangeSource';
import { Node } from '../../model/kinds/core';

export const nodeChanges: ChangeSource<Node> = {
  kind: Node,
  created: () => 'joined the cluster',
  deleted: () => 'left the cluster',
  updated: (before, after) =>
    changedValue(
      'kubelet',
      before.status.nodeInfo.kubeletVersion,
      after.status.nodeInfo.kubeletVersion,
      ['status', 'nodeInfo', 'kubeletVersion'],
    ),
};

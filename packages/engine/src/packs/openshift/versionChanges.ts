import { changedValue, ChangeSource } from '../../core/ChangeSource';
import { ObjectOf } from '../../core/Kind';
import { ClusterVersion } from './kinds';

export const versionChanges: ChangeSource<ObjectOf<typeof ClusterVersion>> = {
  kind: ClusterVersion,
  underliesAll: true,
  updated: (before, after) =>
    changedValue(
      'desired version',
      before.status.desired.version,
      after.status.desired.version,
      ['status', 'desired', 'version'],
    ),
};

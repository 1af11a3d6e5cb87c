import { changedValue, ChangeSource } from '../../core/ChangeSource';
import { ObjectOf } from '../../core/Kind';
import {
  CatalogSource,
  ClusterExtension,
  ClusterServiceVersion,
  Subscription,
} from './kinds';

const csvs: ChangeSource<ClusterServiceVersion> = {
  kind: ClusterServiceVersion,
  created: ({ spec }) =>
    spec.replaces ? `created, as the successor of ${spec.replaces}` : 'created',
  // Its successor's entry tells of an upgrade.
  deleted: ({ status }) =>
    ['Replacing', 'Deleting'].includes(status.phase ?? '')
      ? undefined
      : 'deleted',
};

const subscriptions: ChangeSource<Subscription> = {
  kind: Subscription,
  created: () => 'created',
  deleted: () => 'deleted',
  updated: ({ spec: before }, { spec: after }) =>
    (['channel', 'source', 'installPlanApproval'] as const).flatMap(key =>
      changedValue(key, before[key], after[key], ['spec', key]),
    ),
};

const catalogs: ChangeSource<CatalogSource> = {
  kind: CatalogSource,
  created: () => 'created',
  deleted: () => 'deleted',
  updated: (before, after) =>
    changedValue('image', before.spec.image, after.spec.image, [
      'spec',
      'image',
    ]),
};

const extensions: ChangeSource<ObjectOf<typeof ClusterExtension>> = {
  kind: ClusterExtension,
  created: () => 'created',
  deleted: () => 'deleted',
  updated: (before, after) =>
    changedValue(
      'version',
      before.status.install.bundle.version,
      after.status.install.bundle.version,
      ['status', 'install', 'bundle', 'version'],
    ),
};

export const installChanges = [csvs, subscriptions, catalogs, extensions];

import { Pack } from '../../core/Pack';
import { plural } from '../../core/prose';
import { claimPending } from './claimPending';
import { driverNotRegistered } from './driverNotRegistered';
import { storagePlatform } from './drivers';
import {
  Attachment,
  Claim,
  CSIDriver,
  CSINode,
  StorageClass,
  Volume,
} from './kinds';
import { provisioningFailing } from './provisioningFailing';
import { storageClassMissing } from './storageClassMissing';
import { storageControllerStopped } from './storageControllerStopped';
import { csiLog, storageLogRules } from './storageLogRules';
import { volumeFailing } from './volumeFailing';
import { volumeNotDetached } from './volumeNotDetached';
import { volumeResizeFailing } from './volumeResizeFailing';
import { volumeUnschedulable } from './volumeUnschedulable';
import { printed } from './printed';

export const storage: Pack = {
  id: 'storage',
  title: 'Storage',
  kinds: [StorageClass, Claim, Volume, Attachment, CSIDriver, CSINode],
  checks: [
    claimPending,
    storageClassMissing,
    provisioningFailing,
    storageControllerStopped,
    driverNotRegistered,
    volumeFailing,
    volumeNotDetached,
    volumeUnschedulable,
    volumeResizeFailing,
    ...storageLogRules.checks,
  ],
  messages: [storageLogRules.message],
  logWriters: [csiLog],
  platform: storagePlatform,
  cardLine: {
    subject: 'storage',
    text(state) {
      const { length } = state.known(StorageClass);
      return length ? plural(length, 'class', 'classes') : undefined;
    },
  },
  printed,
};

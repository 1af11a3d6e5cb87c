import { Pack } from '../../core/Pack';
import { csiLog, storageLogRules } from './storageLogRules';

export const storage: Pack = {
  id: 'storage',
  title: 'Storage',
  checks: [...storageLogRules.checks],
  messages: [storageLogRules.message],
  logWriters: [csiLog],
};

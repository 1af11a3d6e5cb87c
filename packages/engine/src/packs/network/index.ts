import { Pack } from '../../core/Pack';
import { networkLog, networkLogRules } from './networkLogRules';

export const network: Pack = {
  id: 'network',
  title: 'The pod network',
  checks: [...networkLogRules.checks],
  messages: [networkLogRules.message],
  logWriters: [networkLog],
};

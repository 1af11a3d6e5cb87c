import { Pack } from '../../core/Pack';
import { coreDnsLog, dnsLogRules } from './dnsLogRules';

export const dns: Pack = {
  id: 'dns',
  title: 'Cluster DNS',
  checks: [...dnsLogRules.checks],
  messages: [dnsLogRules.message],
  logWriters: [coreDnsLog],
};

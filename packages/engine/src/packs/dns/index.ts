import { Pack } from '../../core/Pack';
import { coreDnsLog, dnsLogRules } from './dnsLogRules';
import { dnsNoBackend } from './dnsNoBackend';

export const dns: Pack = {
  id: 'dns',
  title: 'Cluster DNS',
  checks: [dnsNoBackend, ...dnsLogRules.checks],
  messages: [dnsLogRules.message],
  logWriters: [coreDnsLog],
};

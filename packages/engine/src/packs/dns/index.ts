import { Pack } from '../../core/Pack';
import { workloadsOf } from '../../model/components';
import { readyReplicas, wantedReplicas } from '../../model/ownership';
import { externalDns, nodeCache, server } from './components';
import { coreDnsLog, dnsLogRules } from './dnsLogRules';
import { dnsLookupsFailing } from './dnsLookupsFailing';
import { dnsNoBackend } from './dnsNoBackend';
import { dnsServiceMissing } from './dnsServiceMissing';
import { lookupMessages } from './failedLookups';

export const dns: Pack = {
  id: 'dns',
  title: 'Cluster DNS',
  checks: [
    dnsNoBackend,
    dnsServiceMissing,
    dnsLookupsFailing,
    ...dnsLogRules.checks,
  ],
  components: [server, nodeCache, externalDns],
  messages: [lookupMessages, dnsLogRules.message],
  logWriters: [coreDnsLog],
  cardLine: {
    subject: 'dns',
    text(state) {
      const [ready, wanted] = [readyReplicas, wantedReplicas].map(count =>
        workloadsOf(state, server).reduce((sum, each) => sum + count(each), 0),
      );
      return wanted
        ? `${Math.min(ready, wanted)} of ${wanted} ready`
        : undefined;
    },
  },
};

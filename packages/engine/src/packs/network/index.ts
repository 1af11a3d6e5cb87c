import { Pack } from '../../core/Pack';
import { listed } from '../../core/prose';
import { workloadsOf } from '../../model/components';
import { wantedReplicas } from '../../model/ownership';
import { components, PLUGINS } from './components';
import { networkLog, networkLogRules } from './networkLogRules';
import { networkPluginAbsent } from './networkPluginAbsent';
import { networkPluginFailing } from './networkPluginFailing';
import { networkTaintStuck } from './networkTaintStuck';
import { podCidrUnassigned } from './podCidrUnassigned';
import { serviceNetworkFailing } from './serviceNetworkFailing';

export const network: Pack = {
  id: 'network',
  title: 'The pod network',
  checks: [
    networkPluginFailing,
    networkPluginAbsent,
    networkTaintStuck,
    podCidrUnassigned,
    serviceNetworkFailing,
    ...networkLogRules.checks,
  ],
  components,
  messages: [networkLogRules.message],
  logWriters: [networkLog],
  cardLine: {
    subject: 'network',
    text: state =>
      listed(
        PLUGINS.filter(each =>
          workloadsOf(state, each).some(wantedReplicas),
        ).map(each => each.name),
      ) || undefined,
  },
};

import { LogWriter } from '../../core/LogWriter';
import { CONTROLLER_PHRASES } from '../../model/logs/logObjects';

// prettier-ignore
export const olmLog: LogWriter = {
  phrases: ['queueinformer_operator', 'state.State=', 'resolving sources', 'install strategy', 'ip=install-', 'operator ready', ...CONTROLLER_PHRASES],
  routine: [
    'operator ready',
    'install strategy',
    'resolving sources',
    'v1alpha1.Subscription',
    'catalog polling result',
    'state.State=',
    'sync catalogsource',
    'ClusterExtension',
    'ClusterCatalog',
  ],
  // A catalog's next pod, at each poll
  noise: [/has not yet reported ready/],
  passing: [/registry service not healthy|Reached backoff limit/],
};

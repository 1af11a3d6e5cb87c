import { Pack } from '../../core/Pack';
import { apiServerNotReady } from './apiServerNotReady';
import { etcdSlow } from './etcdSlow';
import { rbacDisabled } from './rbacDisabled';
import { etcdMessages } from './etcdMessages';
import { traceMessages } from './traceMessages';
import { apiServerLog, etcdLog } from './logWriters';
import { etcdLogChecks } from './etcdLogChecks';
import { etcdLogRules, controlPlaneLogRules } from './controlPlaneLogRules';

export const controlPlane: Pack = {
  id: 'control-plane',
  title: 'The API server and etcd',
  checks: [
    apiServerNotReady,
    etcdSlow,
    rbacDisabled,
    ...etcdLogChecks,
    ...etcdLogRules.checks,
    ...controlPlaneLogRules.checks,
  ],
  messages: [
    etcdMessages,
    traceMessages,
    etcdLogRules.message,
    controlPlaneLogRules.message,
  ],
  logWriters: [apiServerLog, etcdLog],
};

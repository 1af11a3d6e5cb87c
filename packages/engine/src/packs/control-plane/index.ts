import { Pack } from '../../core/Pack';
import { apiServerNotReady } from './apiServerNotReady';
import { etcdSlow } from './etcdSlow';
import { rbacDisabled } from './rbacDisabled';
import { etcdMessages } from './etcdMessages';
import { traceMessages } from './traceMessages';
import { apiServerLog, etcdLog } from './logWriters';
import { etcdLogChecks } from './etcdLogChecks';

export const controlPlane: Pack = {
  id: 'control-plane',
  title: 'The API server and etcd',
  checks: [apiServerNotReady, etcdSlow, rbacDisabled, ...etcdLogChecks],
  messages: [etcdMessages, traceMessages],
  logWriters: [apiServerLog, etcdLog],
};

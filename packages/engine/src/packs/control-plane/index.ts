import { Pack } from '../../core/Pack';
import { apiServerNotReady } from './apiServerNotReady';
import { etcdSlow } from './etcdSlow';
import { rbacDisabled } from './rbacDisabled';
import { etcdMemberUnhealthy } from './etcdMemberUnhealthy';
import { etcdMessages } from './etcdMessages';
import { traceMessages } from './traceMessages';
import { apiServerLog, etcdLog } from './logWriters';
import { etcdLogChecks } from './etcdLogChecks';
import {
  controlPlaneSymptomLogRules,
  etcdLogRules,
  controlPlaneLogRules,
} from './controlPlaneLogRules';
import { APIRequestCount } from './APIRequestCount';
import { connectionExpiries } from './connectionExpiries';
import { controllersAbsent } from './controllersAbsent';
import { dnsAbsent } from './dnsAbsent';
import { removedApiInUse } from './removedApiInUse';
import { serverFacts } from './serverFacts';
import { printed } from './printed';

export const controlPlane: Pack = {
  id: 'control-plane',
  title: 'The API server and etcd',
  kinds: [APIRequestCount],
  checks: [
    ...connectionExpiries,
    apiServerNotReady,
    etcdMemberUnhealthy,
    etcdSlow,
    rbacDisabled,
    ...etcdLogChecks,
    ...etcdLogRules.checks,
    ...controlPlaneLogRules.checks,
    ...controlPlaneSymptomLogRules.checks,
  ],
  facts: serverFacts,
  expiries: connectionExpiries,
  upgradeChecks: [removedApiInUse],
  readinessChecks: [controllersAbsent, dnsAbsent],
  messages: [
    etcdMessages,
    traceMessages,
    etcdLogRules.message,
    controlPlaneLogRules.message,
    controlPlaneSymptomLogRules.message,
  ],
  logWriters: [apiServerLog, etcdLog],
  printed,
};

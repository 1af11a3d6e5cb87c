import { LogRule } from './LogRule';
import { accessRules, dnsFailing } from './rules/access';
import { apiServiceUnavailable } from './rules/apiServices';
import { catalogRules } from './rules/catalogs';
import { csrRules } from './rules/certificates';
import { csvRules } from './rules/csvs';
import { etcdRules } from './rules/etcd';
import { kubeletRules } from './rules/kubelet';
import { leaseRules } from './rules/leases';
import { processRules } from './rules/process';
import { resolutionRules } from './rules/resolution';
import { webhookRules } from './rules/webhooks';

/** Likely causes first: a rule sees the alarms of those before it. */
export const logRules: readonly LogRule[] = [
  dnsFailing,
  ...etcdRules,
  ...webhookRules,
  ...catalogRules,
  ...resolutionRules,
  ...csvRules,
  apiServiceUnavailable,
  ...csrRules,
  ...kubeletRules,
  ...leaseRules,
  ...accessRules,
  ...processRules,
];

import { LogRule } from '../../model/logs/LogRule';
import { apiServiceUnavailable } from '../../packs/api-extensions/apiServicesLogChecks';
import { webhookRules } from '../../packs/api-extensions/webhooksLogChecks';
import { etcdRules } from '../../packs/control-plane/etcdLogChecks';
import { csrRules } from '../../packs/csrs/certificatesLogChecks';
import { accessRules, dnsFailing } from '../../packs/general/accessLogChecks';
import { processRules } from '../../packs/general/processLogChecks';
import { leaseRules } from '../../packs/leases/leasesLogChecks';
import { kubeletRules } from '../../packs/nodes/kubeletLogChecks';
import { catalogRules } from '../../packs/olm/catalogsLogChecks';
import { csvRules } from '../../packs/olm/csvsLogChecks';
import { resolutionRules } from '../../packs/olm/resolutionLogChecks';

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

import { Pack } from '../../core/Pack';
import { Job } from '../../model/kinds/workloads';
import { bundleUnpackFailed } from './bundleUnpackFailed';
import { catalogSourceUnreachable } from './catalogSourceUnreachable';
import { certificateRotation } from './certificateRotation';
import { clusterCatalogFailing } from './clusterCatalogFailing';
import { clusterExtensionFailing } from './clusterExtensionFailing';
import { csvChecks } from './csvChecks';
import { csvRequirementMissing } from './csvRequirementMissing';
import { installPlanFailed } from './installPlanFailed';
import {
  CatalogSource,
  ClusterCatalog,
  ClusterExtension,
  ClusterServiceVersion,
  InstallPlan,
  OperatorGroup,
  Subscription,
} from './kinds';
import { operatorChanges } from './operatorChanges';
import { operatorGroupInvalid } from './operatorGroupInvalid';
import { operatorRow } from './operatorRow';
import {
  countOperators,
  lookUpConversions,
  operatorOf,
  operatorPlatform,
} from './operators';
import { subscriptionFailed } from './subscriptionFailed';
import { subscriptionStuck } from './subscriptionStuck';
import { csvMessages } from './csvMessages';
import { olmLog } from './olmLog';
import { resolutionMessages } from './resolutionMessages';
import { catalogMessages, extensionMessages } from './catalogMessages';
import { catalogLogChecks } from './catalogLogChecks';
import { resolutionLogChecks } from './resolutionLogChecks';
import { csvLogChecks } from './csvLogChecks';
import { installChanges } from './installChanges';
import { OperatorCondition } from './OperatorCondition';
import { operatorBlockers } from './operatorBlockers';
import { printed } from './printed';

export const olm: Pack = {
  id: 'olm',
  title: 'Operators (OLM)',
  kinds: [
    ClusterServiceVersion,
    Subscription,
    InstallPlan,
    CatalogSource,
    OperatorGroup,
    ClusterExtension,
    ClusterCatalog,
    OperatorCondition,
    Job,
  ],
  coversGroups: ['operators.coreos.com', 'packages.operators.coreos.com'],
  checks: [
    bundleUnpackFailed,
    catalogSourceUnreachable,
    clusterCatalogFailing,
    clusterExtensionFailing,
    ...csvChecks,
    csvRequirementMissing,
    installPlanFailed,
    operatorGroupInvalid,
    subscriptionFailed,
    subscriptionStuck,
    certificateRotation,
    ...catalogLogChecks,
    ...resolutionLogChecks,
    ...csvLogChecks,
  ],
  lookUp: lookUpConversions,
  platform: operatorPlatform,
  operatorOf,
  activity: operatorChanges,
  changes: installChanges,
  cardLine: { subject: 'operators', text: countOperators },
  tables: {
    operators: state =>
      state
        .unsorted(ClusterServiceVersion)
        .map(csv => operatorRow(csv, state.now)),
  },
  expiries: [certificateRotation],
  upgradeChecks: operatorBlockers,
  messages: [
    catalogMessages,
    csvMessages,
    extensionMessages,
    resolutionMessages,
  ],
  logWriters: [olmLog],
  printed,
};

import { Pack } from '../../core/Pack';
import { refOf } from '../../core/refs';
import { timeOf } from '../../core/time';
import { clusterOperatorChecks } from './clusterOperatorChecks';
import { clusterVersionFailing } from './clusterVersionFailing';
import { installerLogRules } from './installerLogRules';
import { ClusterOperator, ClusterVersion, MachineConfigPool } from './kinds';
import { machineConfigPoolDegraded } from './machineConfigPoolDegraded';
import { operatorsOfNamespace } from './operatorsOfNamespace';
import { operatorMessages } from './operatorMessages';
import {
  machineConfigLog,
  machineConfigLogRules,
} from './machineConfigLogRules';
import { openShiftFacts, updateBlockers } from './updateBlockers';
import { printed } from './printed';
import { versionChanges } from './versionChanges';

export const openshift: Pack = {
  id: 'openshift',
  title: 'OpenShift',
  kinds: [ClusterOperator, ClusterVersion, MachineConfigPool],
  // A ClusterOperator sums up each operator's own objects, and the built-in APIs hold no add-on's status.
  coversGroups: [
    'config',
    'operator',
    'machineconfiguration',
    'imageregistry.operator',
    'samples.operator',
    'ingress.operator',
    'network.operator',
    'apiserver',
    'apps',
    'authorization',
    'build',
    'console',
    'image',
    'network',
    'oauth',
    'project',
    'quota',
    'route',
    'security',
    'template',
    'user',
  ].map(each => `${each}.openshift.io`),
  checks: [
    ...clusterOperatorChecks,
    clusterVersionFailing,
    machineConfigPoolDegraded,
    ...machineConfigLogRules.checks,
    ...installerLogRules.checks,
  ],
  platform: state => ({
    namespaces: ['openshift-*'],
    managersOf: namespace => operatorsOfNamespace(state, namespace),
  }),
  operatorOf: (_, { kind, name }) =>
    kind === ClusterOperator.kind ? name : undefined,
  activity: state =>
    state.known(ClusterVersion).map(version => {
      const [update] = version.status.history;
      return {
        at: timeOf(update?.completionTime),
        text: `OpenShift finished updating to ${update?.version}.`,
        object: refOf(version),
      };
    }),
  changes: [versionChanges],
  facts: openShiftFacts,
  upgradeChecks: updateBlockers,
  messages: [
    operatorMessages,
    machineConfigLogRules.message,
    installerLogRules.message,
  ],
  logWriters: [machineConfigLog],
  printed,
};

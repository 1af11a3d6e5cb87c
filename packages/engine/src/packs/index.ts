import { Registry } from '../core/Registry';
import { apiExtensions } from './api-extensions';
import { capacity } from './capacity';
import { certManager } from './cert-manager';
import { controlPlane } from './control-plane';
import { csrs } from './csrs';
import { dns } from './dns';
import { customResources } from './custom-resources';
import { general } from './general';
import { gitops } from './gitops';
import { ingress } from './ingress';
import { leases } from './leases';
import { network } from './network';
import { nodes } from './nodes';
import { olm } from './olm';
import { openshift } from './openshift';
import { secrets } from './secrets';
import { storage } from './storage';
import { workloads } from './workloads';

/** Every pack. Of two kinds with one name or subject, the earlier is the main one. */
export const builtIn = new Registry([
  olm,
  openshift,
  csrs,
  leases,
  general,
  nodes,
  apiExtensions,
  controlPlane,
  workloads,
  storage,
  network,
  dns,
  certManager,
  gitops,
  secrets,
  capacity,
  ingress,
  customResources,
]);

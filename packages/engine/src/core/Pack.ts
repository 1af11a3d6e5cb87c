import type {
  ClusterObjects,
  Facts,
  Subject,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { BlockerCheck } from './BlockerCheck';
import { ChangeSource } from './ChangeSource';
import { Check } from './Check';
import { ClusterView, Listing } from './ClusterView';
import { ExpirySource } from './ExpirySource';
import { Kind, KubeObject } from './Kind';
import { LogWriter } from './LogWriter';
import { Message } from './Message';
import { PlatformComponent } from './PlatformComponent';
import { Printed } from './Printed';
import { NamespacedName, ObjectRef } from './refs';
import { TextMap } from './shape';

/** A benign change that is over. One that is under way is a finding within its grace period. */
export interface Change {
  at?: number;
  text: string;
  object: ObjectRef;
}

/** A pod, or a workload's template for one. */
export interface PodLike {
  metadata: { labels: TextMap; annotations?: TextMap };
  spec: { priorityClassName?: string };
}

/** What a pack counts as the platform, rather than as an application. */
export interface Platform {
  /** A last `*` matches any ending. */
  namespaces?: readonly string[];
  /** Namespaces in which something that serves the whole cluster is installed. The custom resources there are the platform's. */
  homes?: readonly (string | undefined)[];
  hasWorkload?(workload: NamespacedName, pod: PodLike): boolean;
  /** The objects that manage what runs in a namespace. */
  managersOf?(namespace: string): ObjectRef[];
}

export type TableName = Exclude<keyof ClusterObjects, 'asOf'>;

/** All that the engine knows of one subject. Its runbooks and scenarios lie in its folder. */
export interface Pack {
  id: string;
  title: string;
  /** API groups, of which a cluster with this add-on serves one. Without them, it has no card line, and its kinds are not watched, polled or probed. */
  installedIf?: readonly string[];
  /** The kinds that it has the sources read. The ClusterRole is made from these. */
  kinds?: readonly Kind[];
  /** API groups for which its own kinds speak. Where those are at hand, the groups' other kinds are not judged by convention. */
  coversGroups?: readonly string[];
  checks: readonly Check[];
  /** What texts mean, and which objects they mention. */
  messages?: readonly Message[];
  /** How its kinds look in tables and descriptions. */
  printed?: readonly Printed[];
  /** The components whose logs it knows. */
  logWriters?: readonly LogWriter[];
  /** Asks a live source for objects that other packs' checks should have at hand. */
  lookUp?(state: ClusterView): void;
  /** What an object needs in order to work. A fault travels that way through objects that have no finding. */
  needs?(state: ClusterView, object: ObjectRef): ObjectRef[];
  /**
   * When `object` last stopped causing this error, where its own Ready or Available condition does not tell.
   * Infinity if it cannot be causing it now.
   */
  repairedAt?(
    state: ClusterView,
    object: ObjectRef,
    error: string,
  ): number | undefined;
  platform?(state: ClusterView): Platform;
  /** The platform's workloads that it knows by label. Their faults are found without a check of its own. */
  components?: readonly PlatformComponent[];
  /** The operator that an object stands for, without its version. */
  operatorOf?(state: ClusterView, object: ObjectRef): string | undefined;
  /** The objects that use a class, an issuer or a store, if it is one of this pack's. Their namespaces are what `{ usersOf }` reaches. */
  usersOf?(
    state: ClusterView,
    object: ObjectRef,
  ): Listing<KubeObject> | undefined;
  activity?(state: ClusterView): Change[];
  /** The changes to its objects that a watch records. */
  changes?: readonly ChangeSource[];
  facts?(state: ClusterView): Facts;
  expiries?: readonly ExpirySource[];
  /** What stands in the way of the next minor version. They run at every judgement, so they ask for nothing new. */
  upgradeChecks?: readonly BlockerCheck[];
  /** What a cluster lacks in order to run workloads. They run only when that is asked. */
  readinessChecks?: readonly BlockerCheck[];
  /** Its line on the card, and what that says when all is well: no object's name, and nothing if the cluster lacks the subject. */
  cardLine?: { subject: Subject; text(state: ClusterView): string | undefined };
  /** The rows of tables on the cluster's page. */
  tables?: {
    [T in TableName]?: (state: ClusterView) => ClusterObjects[T]['rows'];
  };
}

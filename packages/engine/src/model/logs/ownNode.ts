import { Facts } from '../../core/LogDigest';
import { LogRecord } from '../../core/LogRecord';
import { ObjectRef, ref } from '../../core/refs';
import { Node } from '../kinds/core';
import { OWN_NODE } from './logObjects';
import { ObservedLog } from './ObservedLog';

export const NODE_NAME =
  /kube-node-lease\/leases\/([\w.-]{1,253})|\bnode(?:"?[=:] ?(?:\{"name": ?)?| )"([\w.-]{1,253})"|system:node:([\w.-]{1,253})|leases\.coordination\.k8s\.io "([\w.-]{1,253})"|registered node ([\w.-]{1,253})/;

/** What a record tells of the node that wrote it. */
export function nodeFacts(record: LogRecord): Facts {
  return { ownNode: record.capture(NODE_NAME), ownHost: record.host };
}

/** By its own word if any line gives it, else by journald's host name. */
export function ownNode(log: ObservedLog): ObjectRef {
  const name = log.fact('ownNode') ?? log.fact('ownHost');
  return name ? ref(Node, name) : OWN_NODE;
}

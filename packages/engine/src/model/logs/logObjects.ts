import { UNNAMED } from '../../core/LogDigest';
import { ObjectRef, ref } from '../../core/refs';
import { CertificateSigningRequest, Lease, Node } from '../kinds/core';

export function component(name: string): ObjectRef {
  return { kind: 'Component', name };
}

export const ETCD = component('etcd');
/** Whatever wrote the log. */
export const WRITER = component('process');
/** The node whose kubelet wrote the log. Few of its lines name it. */
export const OWN_NODE = ref(Node, UNNAMED);
export const SOME_LEASE = ref(Lease, UNNAMED);
export const SOME_CSR = ref(CertificateSigningRequest, UNNAMED);

/** In the log of any controller, and of no other component. */
export const CONTROLLER_PHRASES = [
  'leaderelection.go',
  'Reconciler error',
  'Starting EventSource',
];

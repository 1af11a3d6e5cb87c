import { ClusterView } from '../core/ClusterView';
import { ObjectRef, ref, refsOf } from '../core/refs';
import { Service } from './kinds/apiServer';
import { Namespace } from './kinds/core';

const SECRET = /secrets? \\?"([\w.-]{1,253})\\?" not found/;
const IN_CLUSTER = /:\/\/([a-z\d-]{1,63})\.([a-z\d-]{1,63})(?:\.svc\b|[:/])/;

/** The Secret that an error of an object in `namespace` says is missing. */
export function secretNamedIn(error = '', namespace?: string): ObjectRef[] {
  const name = SECRET.exec(error)?.[1];
  return refsOf(name && namespace && ref('Secret', name, namespace));
}

/** The Service of this cluster whose address is in an error. Following it costs a live source a look-up. */
export function serviceNamedIn(state: ClusterView, error = ''): ObjectRef[] {
  const [, name, namespace] = IN_CLUSTER.exec(error) ?? [];
  return refsOf(
    name &&
      state.peek(Namespace, namespace).object &&
      ref(Service, name, namespace),
  );
}

import { ClusterView } from '../core/ClusterView';
import { TextMap } from '../core/shape';
import { Namespace } from './kinds/core';

/** The API server gives every namespace its name as this label. */
export const NAME_LABEL = 'kubernetes.io/metadata.name';

/** What a namespace selector sees. Of a namespace that was not read, only the name. */
export function namespaceLabels(state: ClusterView, name: string): TextMap {
  const labels = state.get(Namespace, name).object?.metadata.labels;
  return labels?.[NAME_LABEL] ? labels : { [NAME_LABEL]: name, ...labels };
}

import { ClusterView } from '../state/ClusterView';
import { Relations } from './possibleCauses';

export function relationsIn(_state: ClusterView): Relations {
  return () => [];
}

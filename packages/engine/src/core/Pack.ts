import { Check } from './Check';
import { Kind } from './Kind';

/** All that the engine knows of one subject. Its runbooks and scenarios lie in its folder. */
export interface Pack {
  id: string;
  title: string;
  /** The kinds that it has the sources read. The ClusterRole is made from these. */
  kinds?: readonly Kind[];
  checks: readonly Check[];
}

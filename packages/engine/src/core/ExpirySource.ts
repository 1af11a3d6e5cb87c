import { ClusterView } from './ClusterView';
import { Finding } from './Finding';
import { ObjectRef } from './refs';

/** A certificate or a credential. Times are in ms. */
export interface Ending extends Pick<Finding, 'values'> {
  what: string;
  object?: ObjectRef;
  notAfter: number;
  renewsAt?: number;
  /** From when on its renewal is overdue. Raising an incident then is for a check. */
  overdueAt?: number;
}

/** Lists things that end, from what is at hand. */
export interface ExpirySource {
  runbook: string;
  list(state: ClusterView): Iterable<Ending>;
}

import { ObjectRef, RunbookLink } from './report';

/**
 * An `info` fault of one namespace.
 *
 * @public
 */
export interface TenantTrouble {
  object: ObjectRef;
  check: string;
  title: string;
  explanation: string;
  since: string;
  runbook: RunbookLink;
  /** What fills the placeholders of the runbook's commands. */
  runbookValues: Record<string, string>;
}

/**
 * `GET /clusters/:name/namespaces/:namespace`: a tenant's own troubles, whether or not each is listed as an incident.
 *
 * @public
 */
export interface NamespaceTroubles {
  /** The oldest, at most 20. */
  troubles: TenantTrouble[];
  total: number;
}

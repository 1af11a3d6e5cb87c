/**
 * Comma-separated cluster names. On a `kubernetes-cluster` Resource it is the
 * one cluster that the entity stands for, by default the entity's name.
 *
 * @public
 */
export const ANNOTATION_CLUSTERS = 'cluster-health.io/clusters';

/**
 * Comma-separated namespaces that the entity runs in.
 *
 * @public
 */
export const ANNOTATION_NAMESPACES = 'cluster-health.io/namespaces';

/**
 * Comma-separated operators that the entity relies on, without versions.
 *
 * @public
 */
export const ANNOTATION_OPERATORS = 'cluster-health.io/operators';

/**
 * A URL template that replaces runbook links on the entity's own page.
 *
 * @public
 */
export const ANNOTATION_RUNBOOK_URL = 'cluster-health.io/runbook-url';

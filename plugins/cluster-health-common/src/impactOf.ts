import type { EntityHealth, Impact } from './types/entities';

/**
 * Is the platform why an entity fails? "No" is said only if all that it relies on was looked at.
 *
 * @public
 */
export function impactOf(health: EntityHealth): Impact {
  const clusters = health.clusters.map(each => each.cluster);
  if (health.incidents.some(each => each.incident.severity !== 'info'))
    return 'affected';
  if (health.possible?.length) return 'possible';
  // Another team's incident can hide that a cluster is also unreadable, so its status alone does not tell.
  if (
    !clusters.length ||
    health.unmatched?.length ||
    clusters.some(each => each.stale || each.status === 'unknown' || each.error)
  )
    return 'unknown';
  return clusters.some(
    each =>
      each.partial ||
      each.watching?.length ||
      each.unchecked?.length ||
      each.subjects?.some(line => line.status === 'unknown'),
  )
    ? 'unproven'
    : 'unaffected';
}

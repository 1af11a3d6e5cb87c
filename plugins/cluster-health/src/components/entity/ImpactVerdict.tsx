import type { EntityHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { useText } from '../../hooks/useText';
import { Notice } from '../common/Notice';

/** Answers "is the platform why my service is failing?" in a sentence. */
export function ImpactVerdict({
  health,
  outdated,
}: {
  health: EntityHealth;
  outdated: boolean;
}): JSX.Element {
  const t = useText();
  const alarms = health.incidents.filter(
    each => each.incident.severity !== 'info',
  );
  const clusters = health.clusters.map(each => each.cluster);

  if (alarms.length) {
    const isCritical = alarms.some(
      each => each.incident.severity === 'critical',
    );
    const isLastKnown = clusters.some(
      ({ name, stale }) => stale && alarms.some(each => each.cluster === name),
    );
    return (
      <Notice
        tone={isCritical ? 'critical' : 'warning'}
        title={t('entity.affected.title', { count: alarms.length })}
      >
        {t('entity.affected.advice')}
        {isLastKnown && <div>{t('cluster.lastKnown')}</div>}
      </Notice>
    );
  }
  // Another team's incident can hide that a cluster is also unreadable, so its status alone does not tell.
  const unseen = clusters.some(
    each =>
      each.stale ||
      each.status === 'unknown' ||
      each.error ||
      each.subjects?.some(line => line.status === 'unknown'),
  );
  if (outdated || unseen) {
    return (
      <Notice tone="unknown" title={t('entity.unknown.title')}>
        {t('entity.unknown.advice')}
      </Notice>
    );
  }
  const isWatching = clusters.some(each => each.watching?.length);
  return (
    <Notice
      tone={isWatching ? 'info' : 'healthy'}
      title={t('entity.unaffected.title')}
    >
      {isWatching && <div>{t('entity.unaffected.watching')}</div>}
      {clusters.some(each => each.status !== 'healthy')
        ? t('entity.unaffected.elsewhere')
        : !isWatching && t('entity.unaffected.advice')}
      {clusters.some(each => each.unchecked?.length) ? (
        <div>{t('flags.unchecked.hint')}</div>
      ) : (
        clusters.some(each => each.partial) && (
          <div>{t('flags.partial.hint')}</div>
        )
      )}
    </Notice>
  );
}

import {
  EntityHealth,
  impactOf,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Text } from '../../hooks/useText';
import { someOf } from '../../util/someOf';
import { Tone } from '../common/tones';

interface Answer {
  tone: Tone;
  title: string;
  /** The worst incident that it speaks of. */
  worst?: EntityHealth['incidents'][number];
  /** What qualifies it, or what to do; the weightiest first. */
  lines: string[];
}

function present(...lines: (string | false)[]): string[] {
  return lines.filter(each => each !== false);
}

/** Puts into words whether the platform is why this entity fails. */
export function answerFor(
  t: Text,
  health: EntityHealth,
  outdated: boolean,
): Answer {
  const impact = impactOf(health);
  const { possible = [], unmatched = [] } = health;
  const clusters = health.clusters.map(each => each.cluster);
  const alarms = health.incidents.filter(
    each => each.incident.severity !== 'info',
  );
  const misnamed =
    unmatched.length > 0 &&
    t('entity.unmatched', {
      count: unmatched.length,
      clusters: someOf(t, unmatched),
    });

  if (impact === 'affected') {
    const isLastKnown = clusters.some(
      ({ name, stale }) => stale && alarms.some(each => each.cluster === name),
    );
    return {
      tone: alarms[0].incident.severity,
      title: t('entity.affected.title', { count: alarms.length }),
      worst: alarms[0],
      lines: present(
        t('entity.affected.advice'),
        isLastKnown && t('cluster.lastKnown'),
        misnamed,
      ),
    };
  }

  const unseen = clusters
    .filter(
      each => outdated || each.stale || each.status === 'unknown' || each.error,
    )
    .map(each => each.name);
  const blind = present(
    misnamed,
    unseen.length > 0 &&
      t('entity.unknown.advice', { clusters: someOf(t, unseen) }),
  );
  if (impact === 'possible') {
    return {
      tone: 'unknown',
      title: t('entity.possible.title', { count: possible.length }),
      worst: possible[0],
      lines: [t('entity.possible.advice'), ...blind],
    };
  }
  if (impact === 'unknown' || outdated)
    return { tone: 'unknown', title: t('entity.unknown.title'), lines: blind };

  const unchecked = clusters.flatMap(each => each.unchecked ?? []);
  const isPartial = clusters.some(
    each =>
      each.partial || each.subjects?.some(line => line.status === 'unknown'),
  );
  const caveats = present(
    clusters.some(each => each.watching?.length) &&
      t('entity.unproven.watching'),
    unchecked.length
      ? t('entity.unproven.unchecked', {
          subjects: someOf(
            t,
            unchecked.map(each => each.subject),
          ),
        })
      : isPartial && t('flags.partial.hint'),
  );
  if (impact === 'unproven')
    return { tone: 'info', title: t('entity.unproven.title'), lines: caveats };
  return {
    tone: 'healthy',
    title: t('entity.unaffected.title'),
    lines: [
      clusters.some(each => each.status !== 'healthy')
        ? t('entity.unaffected.elsewhere')
        : t('entity.unaffected.advice'),
    ],
  };
}

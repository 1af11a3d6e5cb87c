import type { Readiness } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Tone } from '../common/tones';

export const READINESS_STATES = ['ready', 'blocked', 'unknown'] as const;

export const READINESS_TONES: Record<Readiness['state'], Tone> = {
  ready: 'healthy',
  blocked: 'warning',
  unknown: 'unknown',
};

/** Blockers remain as the last known, but only current data is ready. */
export function shownState(
  { state }: Readiness,
  stale: boolean,
): Readiness['state'] {
  return stale && state === 'ready' ? 'unknown' : state;
}

import type { EventRow } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../../core/ClusterView';
import { Event } from '../../model/kinds/core';
import { involvedRef } from '../../model/warnings';

export function eventRow(state: ClusterView, event: Event): EventRow {
  return {
    name: event.metadata.name,
    object: involvedRef(state, event),
    reason: event.reason ?? '',
    message: event.message ?? '',
    count: event.count || 1,
    lastSeenAt: event.lastTimestamp,
  };
}

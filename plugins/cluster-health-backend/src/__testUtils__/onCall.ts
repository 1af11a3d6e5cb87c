import { createServiceFactory } from '@backstage/backend-plugin-api';
import { clusterHealthSummaryReadPermission } from '@cluster-health/backstage-plugin-cluster-health-common';
import {
  clusterHealthConditions,
  createClusterHealthConditionalDecision,
} from '../permissions/rules';

export const MARKUP = `<img src=x onerror=alert(1)> [a](${'javascript'}:alert(2)) '$(id)"; \`id\``;

export const inHours = hours =>
  new Date(Date.now() + hours * 3_600_000).toISOString();

export const silenceOf = (matchers, rest = {}) => ({
  matchers,
  comment: 'Maintenance',
  until: inHours(1),
  ...rest,
});

export const serviceOf = (service, value) =>
  createServiceFactory({ service, deps: {}, factory: () => value });

/** A policy's decision that allows these clusters alone. */
export const only = (...names) =>
  createClusterHealthConditionalDecision(
    clusterHealthSummaryReadPermission,
    clusterHealthConditions.hasClusterName({ names }),
  );

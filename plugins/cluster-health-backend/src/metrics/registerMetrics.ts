import {
  MetricAttributes,
  MetricOptions,
  MetricsService,
} from '@backstage/backend-plugin-api/alpha';
import { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Context } from '../Context';
import { messageOf } from '../util/messageOf';
import { SECOND } from '../util/time';

const STATUSES = ['healthy', 'warning', 'critical', 'unknown'];

type Sample = [value: number, attributes?: MetricAttributes];

/** Gauges that are read from the database at each collection, so every replica reports the whole fleet. */
export function registerMetrics(
  metrics: MetricsService,
  { reports, logger }: Context,
): void {
  function gauge(
    name: string,
    options: MetricOptions,
    samplesOf: (cluster: ClusterSummary) => Sample[],
  ) {
    metrics
      .createObservableGauge(`cluster_health.${name}`, options)
      .addCallback(async result => {
        const fleet = await reports.overview().catch(error => {
          logger.debug(`Could not collect metrics: ${messageOf(error)}`);
          return [];
        });
        for (const { summary } of fleet) {
          for (const [value, attributes] of samplesOf(summary)) {
            result.observe(value, { cluster: summary.name, ...attributes });
          }
        }
      });
  }

  gauge(
    'cluster.status',
    { description: "1 for the cluster's status, 0 for the other three" },
    cluster =>
      STATUSES.map(status => [Number(status === cluster.status), { status }]),
  );
  gauge(
    'incidents.open',
    { description: 'Open incidents, silenced ones included' },
    ({ incidentCounts }) =>
      Object.entries(incidentCounts).map(([severity, count]) => [
        count,
        { severity },
      ]),
  );
  gauge(
    'data.age',
    {
      description: "Time since the cluster's data was last known to be current",
      unit: 's',
    },
    ({ observedAt }) =>
      observedAt
        ? [[Math.max(0, Date.now() - Date.parse(observedAt)) / SECOND]]
        : [],
  );
}

import {
  MetricAttributes,
  MetricOptions,
} from '@backstage/backend-plugin-api/alpha';
import { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Context } from '../context/Context';
import { ClusterOverview } from '../reading/ClusterReports';
import { clusterStatus } from '../reading/clusterStatus';
import { inTime } from '../util/inTime';
import { messageOf } from '../util/messageOf';
import { SECOND } from '../util/time';

const STATUSES = ['healthy', 'warning', 'critical', 'unknown'];
const READ_TIMEOUT_MS = 5 * SECOND;

type Sample = [value: number, attributes?: MetricAttributes];

/**
 * Gauges that are read from the database at each collection, so every replica reports the whole
 * fleet. OpenTelemetry repeats the last value of a series that is not observed, so none is left out.
 */
export function registerMetrics(context: Context): void {
  const { metrics, reports, settings, logger } = context;
  let lastRead: ClusterOverview[] = [];

  /** While the database is away, what was last read grows stale. */
  async function readFleet(): Promise<ClusterSummary[]> {
    await inTime(READ_TIMEOUT_MS, async () => {
      lastRead = await reports.overview();
    }).catch(error =>
      logger.debug(`Could not collect metrics: ${messageOf(error)}`),
    );
    const clock = { now: Date.now(), staleAfterMs: settings.staleAfterMs };
    return lastRead.map(({ cluster, incidents, summary }) => ({
      ...summary,
      ...clusterStatus(cluster, incidents, clock),
    }));
  }

  function gauge(
    name: string,
    options: MetricOptions,
    samplesOf: (cluster: ClusterSummary) => Sample[],
  ) {
    let earlier = new Map<string, Sample[]>();
    metrics
      .createObservableGauge(`cluster_health.${name}`, options)
      .addCallback(async result => {
        const current = new Map(
          (await readFleet()).map(each => [each.name, samplesOf(each)]),
        );
        for (const [cluster, samples] of new Map([...earlier, ...current])) {
          const removed = !current.has(cluster);
          for (const [value, attributes] of samples)
            result.observe(removed ? 0 : value, { cluster, ...attributes });
        }
        earlier = current;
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

import {
  MetricAttributes,
  MetricOptions,
} from '@backstage/backend-plugin-api/alpha';
import { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { workQueue } from '@cluster-health/engine';
import { Context } from '../context/Context';
import { ClusterOverview } from '../reading/ClusterReports';
import { clusterStatus } from '../reading/clusterStatus';
import { inTime } from '../util/inTime';
import { messageOf } from '../util/messageOf';
import { SECOND } from '../util/time';

const STATUSES = ['healthy', 'warning', 'critical', 'unknown'];
const READ_TIMEOUT_MS = 5 * SECOND;

type Sample = [value: number, attributes?: MetricAttributes];
type Measured = ClusterSummary & { failedChecks: string[] };

/**
 * The clusters' gauges are read from the database at each collection, so every replica reports the
 * whole fleet. The others tell of this replica alone.
 */
export function registerMetrics(context: Context): void {
  const { metrics, reports, settings, logger } = context;
  let lastRead: ClusterOverview[] = [];

  /** Resolves to whether the database answered. While it does not, what was last read grows stale. */
  async function read(): Promise<boolean> {
    try {
      lastRead = await inTime(READ_TIMEOUT_MS, reports.overview);
      return true;
    } catch (error) {
      logger.debug(`Could not collect metrics: ${messageOf(error)}`);
      return false;
    }
  }

  /** OpenTelemetry may repeat the last value of a series that is not observed, so one that ends is set to 0. */
  function gauge(
    name: string,
    options: MetricOptions,
    sample: () => Sample[] | Promise<Sample[]>,
  ) {
    let earlier = new Map<string, Sample>();
    metrics
      .createObservableGauge(`cluster_health.${name}`, options)
      .addCallback(async result => {
        const current = new Map(
          (await sample()).map(each => [JSON.stringify(each[1]), each]),
        );
        for (const [key, [, attributes]] of earlier)
          if (!current.has(key)) result.observe(0, attributes);
        for (const each of current.values()) result.observe(...each);
        earlier = current;
      });
  }

  function clusterGauge(
    name: string,
    options: MetricOptions,
    samplesOf: (cluster: Measured) => Sample[],
  ) {
    gauge(name, options, async () => {
      await read();
      const clock = { now: Date.now(), staleAfterMs: settings.staleAfterMs };
      return lastRead.flatMap(({ cluster, incidents, summary }) =>
        samplesOf({
          ...summary,
          ...clusterStatus(cluster, incidents, clock),
          failedChecks: cluster.card?.failedChecks ?? [],
        }).map(([value, attributes]): Sample => [
          value,
          { cluster: cluster.name, ...attributes },
        ]),
      );
    });
  }

  clusterGauge(
    'cluster.status',
    { description: "1 for the cluster's status, 0 for the other three" },
    cluster =>
      STATUSES.map(status => [Number(status === cluster.status), { status }]),
  );
  clusterGauge(
    'cluster.unreadable',
    {
      description:
        '1 while the cluster is stale, or what its status needs cannot be read',
    },
    ({ error }) => [[Number(error !== undefined)]],
  );
  clusterGauge(
    'cluster.partial',
    {
      description:
        '1 while the cluster is current, but some of it is not read or not checked',
    },
    ({ stale, partial, unchecked = [] }) => [
      [Number(!stale && (partial || unchecked.length > 0))],
    ],
  );
  clusterGauge(
    'check.failed',
    { description: '1 for a check that threw at the last judgement' },
    ({ failedChecks }) => failedChecks.map(check => [1, { check }]),
  );
  clusterGauge(
    'incidents.open',
    { description: 'Open incidents, silenced ones included' },
    ({ incidentCounts }) =>
      Object.entries(incidentCounts).map(([severity, count]) => [
        count,
        { severity },
      ]),
  );
  clusterGauge(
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

  gauge(
    'database.up',
    { description: '1 if this replica could read its database' },
    async () => [[Number(await read())]],
  );
  gauge(
    'queue.depth',
    { description: 'Clusters that wait to be read or judged on this replica' },
    () => [[workQueue.depth]],
  );
  // Some exporters add the unit to a name that lacks it, and some do not.
  gauge(
    'queue.wait.seconds',
    { description: 'The longest wait of those clusters', unit: 's' },
    () => [[workQueue.waitMs / SECOND]],
  );
}

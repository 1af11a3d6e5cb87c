import { Context } from '../context/Context';
import { isAtLeast, SEVERITIES } from '../incidents/severity';
import { fleetFaults } from '../reading/fleetFaults';
import { periodOf } from '../reading/periodOf';
import { attributes, LIST_LIMIT, UNTRUSTED } from './conventions';
import { pageInput, pageOf, pageOutput, placeOf } from './paging';

const WORST_FIRST = ['critical', 'warning', 'unknown', 'healthy'] as const;
const CLUSTERS_OF_A_FAULT = 20;

/** The actions that span the fleet. Each has the permissions of the route that it mirrors. */
export function registerFleetActions(context: Context): void {
  const { actions, authorizer, extensions, history, reports } = context;
  actions.register({
    name: 'list-clusters',
    title: 'List clusters and their health',
    description: `Lists the monitored Kubernetes clusters, worst first, with status, owner, version and worst incidents. A status is qualified by stale, partial, unchecked and watching; unknown is not healthy. ${UNTRUSTED}`,
    attributes,
    schema: {
      input: z =>
        z.object({
          search: z
            .string()
            .max(500)
            .optional()
            .describe('Words of a name, environment, owner or open incident'),
          status: z.enum(WORST_FIRST).optional(),
          ...pageInput(z),
        }),
      output: z =>
        z.object({
          clusters: z.array(
            z.object({ name: z.string(), status: z.string() }).passthrough(),
          ),
          ...pageOutput(z),
        }),
    },
    async action({ input, credentials }) {
      const access = await authorizer.forCredentials(credentials);
      const found = await reports.summaries(access, input.search);
      const all = (input.status ? [input.status] : WORST_FIRST).flatMap(
        status => found.filter(each => each.status === status),
      );
      const clusters = pageOf(all, input).map(
        ({ subjects, last24Hours, ...brief }) => brief,
      );
      return { output: { clusters, ...placeOf(all.length, input) } };
    },
  });

  actions.register({
    name: 'list-faults',
    title: 'List open faults across clusters',
    description: `Lists each open fault once, with the clusters that have it, the worst and most widespread first. ${UNTRUSTED}`,
    attributes,
    schema: {
      input: z =>
        z.object({
          minSeverity: z.enum(SEVERITIES).default('warning'),
          ...pageInput(z),
        }),
      output: z =>
        z.object({
          faults: z.array(
            z
              .object({
                title: z.string(),
                severity: z.string(),
                clusterCount: z.number(),
                clusters: z
                  .array(
                    z
                      .object({ name: z.string(), incidentId: z.string() })
                      .passthrough(),
                  )
                  .describe(
                    `The first ${CLUSTERS_OF_A_FAULT}; list-incidents has them all`,
                  ),
              })
              .passthrough(),
          ),
          ...pageOutput(z),
          unreadable: z
            .array(z.string())
            .describe('These clusters may have faults that are not listed'),
        }),
    },
    async action({ input, credentials }) {
      const access = await authorizer.forCredentials(credentials);
      const [found, visible] = await Promise.all([
        fleetFaults(context, extensions.runbooks, access),
        reports.visible(access),
      ]);
      const all = found.faults.filter(each =>
        isAtLeast(each.severity, input.minSeverity),
      );
      const faults = pageOf(all, input).map(fault => ({
        ...fault,
        clusterCount: fault.clusters.length,
        clusters: fault.clusters
          .slice(0, CLUSTERS_OF_A_FAULT)
          .map(({ incidents, ...brief }) => brief),
      }));
      const unreadable = visible.flatMap(({ summary }) =>
        summary.error ? summary.name : [],
      );
      return { output: { faults, ...placeOf(all.length, input), unreadable } };
    },
  });

  actions.register({
    name: 'search-incidents',
    title: 'Search past and open cluster incidents',
    description: `Lists the incidents that were open at any time in a period, newest first. Those that are over have resolvedAt. ${UNTRUSTED}`,
    attributes,
    schema: {
      input: z => {
        const time = z
          .union([z.string().datetime({ offset: true }), z.string().date()])
          .optional();
        return z.object({
          search: z
            .string()
            .max(500)
            .optional()
            .describe('Words of a title or a cluster'),
          cluster: z.string().optional().describe('Only this cluster'),
          from: time.describe('ISO 8601. Default: all that is kept'),
          to: time.describe('ISO 8601. Default: now'),
          ...pageInput(z),
        });
      },
      output: z =>
        z.object({
          incidents: z.array(
            z
              .object({
                id: z.string(),
                cluster: z.string(),
                title: z.string(),
              })
              .passthrough(),
          ),
          ...pageOutput(z),
        }),
    },
    async action({ input, credentials }) {
      const access = await authorizer.forCredentials(credentials);
      const found = await history.search(access, {
        ...input,
        ...periodOf(input),
        limit: input.limit ?? LIST_LIMIT,
      });
      const incidents = found.incidents.map(each => ({ ...each }));
      return { output: { incidents, ...placeOf(found.total, input) } };
    },
  });
}

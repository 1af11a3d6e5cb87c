import { ClusterSummary } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Context } from '../context/Context';
import { bySeverity, isAtLeast, SEVERITIES } from '../incidents/severity';
import { attributes, LIST_LIMIT, UNTRUSTED } from './conventions';
import { pageInput, pageOf, pageOutput, placeOf } from './paging';
import { registerChangeActions } from './registerChangeActions';
import { registerFleetActions } from './registerFleetActions';
import { registerOutlookActions } from './registerOutlookActions';
import { registerServiceActions } from './registerServiceActions';

/** Read-only actions for Backstage's MCP server. Each has the permissions of the route that it mirrors. */
export function registerActions(context: Context): void {
  const { actions, authorizer, reports, history, runbooks, links } = context;
  registerFleetActions(context);
  registerServiceActions(context);
  registerOutlookActions(context);
  registerChangeActions(context);
  actions.register({
    name: 'list-incidents',
    title: 'List open cluster incidents',
    description: `Lists the open incidents of the monitored Kubernetes clusters, worst first, the clusters whose health is not known, and what went unchecked or is still within its grace period. ${UNTRUSTED}`,
    attributes,
    schema: {
      input: z =>
        z.object({
          cluster: z.string().optional().describe('Only this cluster'),
          minSeverity: z.enum(SEVERITIES).default('warning'),
          ...pageInput(z),
        }),
      output: z =>
        z.object({
          incidents: z.array(
            z
              .object({
                id: z.string(),
                cluster: z.string(),
                severity: z.string(),
                title: z.string(),
              })
              .passthrough(),
          ),
          ...pageOutput(z),
          unreadable: z
            .array(z.object({ cluster: z.string(), error: z.string() }))
            .describe('These may have incidents that are not listed'),
          unchecked: z
            .array(
              z.object({
                cluster: z.string(),
                subject: z.string(),
                reason: z.string(),
              }),
            )
            .describe(
              `Nothing is known of these subjects; the first ${LIST_LIMIT}`,
            ),
          watching: z
            .array(
              z.object({
                cluster: z.string(),
                check: z.string(),
                title: z.string(),
                since: z.string(),
              }),
            )
            .describe(
              `Faults that become incidents if they last; the first ${LIST_LIMIT}`,
            ),
        }),
    },
    async action({ input, credentials }) {
      const { cluster, minSeverity } = input;
      const access = await authorizer.forCredentials(credentials);
      const clusters =
        cluster === undefined
          ? (await reports.visible(access)).map(each => each.summary)
          : [await reports.summary(access, cluster)];
      const incidents = clusters
        .flatMap(({ name, incidents: open }) =>
          open.map(each => ({ ...each, cluster: name })),
        )
        .filter(each => isAtLeast(each.severity, minSeverity))
        .sort(bySeverity);
      const unreadable = clusters.flatMap(({ name, error }) =>
        error ? [{ cluster: name, error }] : [],
      );
      const ofAll = <T>(pick: (each: ClusterSummary) => T[] | undefined) =>
        clusters
          .flatMap(each =>
            (pick(each) ?? []).map(item => ({ ...item, cluster: each.name })),
          )
          .slice(0, LIST_LIMIT);
      return {
        output: {
          incidents: pageOf(incidents, input),
          ...placeOf(incidents.length, input),
          unreadable,
          unchecked: ofAll(each => each.unchecked),
          watching: ofAll(each => each.watching),
        },
      };
    },
  });

  actions.register({
    name: 'explain-incident',
    title: 'Explain a cluster incident',
    description: `Gives an incident's cause, symptoms, evidence and history, what changed before it began, and the catalog entities that it affects, as far as the caller may read them. ${UNTRUSTED}`,
    attributes,
    schema: {
      input: z => z.object({ id: z.string().describe("The incident's id") }),
      output: z =>
        z
          .object({
            cluster: z.string(),
            incident: z
              .object({ id: z.string(), title: z.string() })
              .passthrough(),
          })
          .passthrough(),
    },
    async action({ input, credentials }) {
      const record = await history.incident(
        await authorizer.forCredentials(credentials),
        input.id,
      );
      return { output: { ...record, incident: { ...record.incident } } };
    },
  });

  actions.register({
    name: 'get-incident-runbook',
    title: "Get a cluster incident's runbook",
    description:
      "Gives the runbook of an incident as Markdown, with the incident's names filled into its commands. It runs nothing.",
    attributes,
    schema: {
      input: z => z.object({ id: z.string().describe("The incident's id") }),
      output: z =>
        z.object({
          id: z.string(),
          title: z.string(),
          markdown: z.string(),
          url: z
            .string()
            .describe(
              "The team's own runbook, if it has one, else this one in the portal",
            ),
        }),
    },
    async action({ input, credentials }) {
      const access = await authorizer.forCredentials(credentials);
      const { incident } = await history.authorized(
        access,
        'summary',
        input.id,
      );
      const { id, url } = links.runbook(incident);
      return {
        output: {
          ...(await runbooks.runbook(access, id, { incident: incident.id })),
          url,
        },
      };
    },
  });
}

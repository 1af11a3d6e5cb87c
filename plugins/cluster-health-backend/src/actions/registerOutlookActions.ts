import { Context } from '../context/Context';
import { fleetExpiries } from '../reading/fleetExpiries';
import { fleetUpgrades } from '../reading/fleetUpgrades';
import { attributes, LIST_LIMIT, UNTRUSTED } from './conventions';
import { pageInput, pageOutput, placeOf } from './paging';

/** The actions that look ahead. Each has the permissions of the route that it mirrors. */
export function registerOutlookActions(context: Context): void {
  const { actions, authorizer, runbooks } = context;
  actions.register({
    name: 'list-expiries',
    title: 'List what expires in clusters',
    description: `Lists when the clusters' certificates, CA bundles and this plugin's credentials end, soonest first. Those marked overdue need a person. ${UNTRUSTED}`,
    attributes,
    schema: {
      input: z =>
        z.object({
          cluster: z.string().optional().describe('Only this cluster'),
          withinDays: z.number().min(0).optional(),
          ...pageInput(z),
        }),
      output: z =>
        z.object({
          expiries: z.array(
            z
              .object({
                cluster: z.string(),
                what: z.string(),
                notAfter: z.string(),
              })
              .passthrough(),
          ),
          ...pageOutput(z),
          unreadable: z
            .array(z.object({ cluster: z.string(), reason: z.string() }))
            .describe('These may have expiries that are not listed'),
        }),
    },
    async action({ input, credentials }) {
      const access = await authorizer.forCredentials(credentials);
      const found = await fleetExpiries(context, access, {
        ...input,
        limit: input.limit ?? LIST_LIMIT,
      });
      const expiries = found.expiries.map(each => ({ ...each }));
      return { output: { ...found, ...placeOf(found.total, input), expiries } };
    },
  });

  actions.register({
    name: 'list-upgrade-readiness',
    title: 'List cluster versions and upgrade readiness',
    description: `Gives each cluster's version, distribution and nodes, and whether it can go to its next minor version: ready, blocked or unknown, with the blockers and what could not be looked at. ${UNTRUSTED}`,
    attributes,
    schema: {
      input: z =>
        z.object({
          cluster: z.string().optional().describe('Only this cluster'),
          state: z.enum(['ready', 'blocked', 'unknown']).optional(),
          ...pageInput(z),
        }),
      output: z =>
        z.object({
          clusters: z.array(
            z
              .object({
                name: z.string(),
                upgrade: z.object({ state: z.string() }).passthrough(),
              })
              .passthrough(),
          ),
          ...pageOutput(z),
        }),
    },
    async action({ input, credentials }) {
      const access = await authorizer.forCredentials(credentials);
      const found = await fleetUpgrades(context, access, {
        ...input,
        limit: input.limit ?? LIST_LIMIT,
      });
      const clusters = found.clusters.map(each => ({
        ...each,
        upgrade: { ...each.upgrade },
      }));
      return { output: { clusters, ...placeOf(found.total, input) } };
    },
  });

  actions.register({
    name: 'get-runbook',
    title: 'Get a runbook',
    description:
      'Gives the runbook of an expiry or an upgrade blocker as Markdown, with the given values filled into its commands. It runs nothing.',
    attributes,
    schema: {
      input: z =>
        z.object({
          id: z.string().describe("The runbook's id"),
          values: z
            .record(z.string(), z.string())
            .optional()
            .describe('The runbookValues of the expiry or blocker'),
        }),
      output: z =>
        z.object({ id: z.string(), title: z.string(), markdown: z.string() }),
    },
    async action({ input: { id, values }, credentials }) {
      const access = await authorizer.forCredentials(credentials);
      return { output: await runbooks.runbook(access, id, { values }) };
    },
  });
}

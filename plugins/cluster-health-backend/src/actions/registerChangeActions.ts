import { Context } from '../context/Context';
import { changesDuring } from '../reading/platformChanges';
import { HOUR } from '../util/time';
import { attributes, UNTRUSTED } from './conventions';
import { pageInput, pageOf, pageOutput, placeOf } from './paging';

export function registerChangeActions({
  actions,
  authorizer,
  reports,
  db,
}: Context): void {
  actions.register({
    name: 'list-platform-changes',
    title: 'List what changed on a cluster',
    description: `Lists the changes to a cluster's platform, newest first: images, versions, webhook configurations, operators, and nodes that joined or left, with the field manager that made them. A change before an incident need not be its cause. ${UNTRUSTED}`,
    attributes,
    schema: {
      input: z =>
        z.object({
          cluster: z.string(),
          hours: z
            .number()
            .positive()
            .max(100_000)
            .optional()
            .describe('How far back to look. Default: 24'),
          ...pageInput(z),
        }),
      output: z =>
        z.object({
          changes: z.array(
            z.object({ at: z.string(), text: z.string() }).passthrough(),
          ),
          ...pageOutput(z),
        }),
    },
    async action({ input, credentials }) {
      const { cluster, hours = 24 } = input;
      const access = await authorizer.forCredentials(credentials);
      const { name } = await reports.authorized(access, 'details', cluster);
      const now = Date.now();
      // The cluster's clock may be ahead.
      const all = await changesDuring(
        db,
        name,
        Math.round(now - hours * HOUR),
        now + HOUR,
      );
      const changes = pageOf(all, input).map(each => ({ ...each }));
      return { output: { changes, ...placeOf(all.length, input) } };
    },
  });
}

import { Context } from '../context/Context';
import { changesDuring } from '../reading/platformChanges';
import { HOUR } from '../util/time';
import { attributes, LIST_LIMIT, UNTRUSTED } from './conventions';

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
          offset: z.number().int().min(0).optional(),
        }),
      output: z =>
        z.object({
          changes: z
            .array(z.object({ at: z.string(), text: z.string() }).passthrough())
            .describe(`At most ${LIST_LIMIT}, from offset on`),
          total: z.number(),
        }),
    },
    async action({ input: { cluster, hours = 24, offset = 0 }, credentials }) {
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
      const changes = all
        .slice(offset, offset + LIST_LIMIT)
        .map(each => ({ ...each }));
      return { output: { changes, total: all.length } };
    },
  });
}

import { CompoundEntityRef, parseEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import {
  Impact,
  impactOf,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Context } from '../context/Context';
import { entityHealth } from '../reading/entityHealth';
import { ownedHealth } from '../reading/ownedHealth';
import { attributes, UNTRUSTED } from './conventions';
import { pageInput, pageOf, pageOutput, placeOf } from './paging';

const MEANINGS: Record<Impact, string> = {
  affected: 'A platform incident affects it.',
  possible: 'A platform incident may affect it.',
  unknown:
    'It is not known: a cluster that it relies on cannot be read or was not found, or it is linked to none.',
  unproven:
    'No incident is known to affect it, but something on its clusters went unchecked or is being watched.',
  unaffected: 'No platform incident affects it.',
};

const ONLY_ALL_CLEAR = 'Only the impact "unaffected" rules the platform out.';

function refOf(text: string): CompoundEntityRef {
  try {
    return parseEntityRef(text, { defaultKind: 'component' });
  } catch (error) {
    throw new InputError(
      'Expected an entity reference, such as component:default/checkout',
      error,
    );
  }
}

/** The actions for a service's team. Each has the permissions of the route that it mirrors. */
export function registerServiceActions(context: Context): void {
  const { actions, authorizer } = context;
  actions.register({
    name: 'get-service-impact',
    title: 'Tell whether the platform affects a service',
    description: `Answers "is my service affected?" for a catalog Component, Resource or System, with the cluster incidents that reach it and why. ${ONLY_ALL_CLEAR} ${UNTRUSTED}`,
    attributes,
    schema: {
      input: z =>
        z.object({
          entityRef: z
            .string()
            .describe('Such as checkout, or system:default/shop'),
          ...pageInput(z),
        }),
      output: z =>
        z.object({
          impact: z.string(),
          meaning: z.string(),
          incidents: z.array(
            z
              .object({
                cluster: z.string(),
                why: z.string(),
                certain: z
                  .boolean()
                  .describe('False if it only cannot be ruled out'),
              })
              .passthrough(),
          ),
          ...pageOutput(z),
          clusters: z
            .array(z.string())
            .describe('Those that it runs on, or may'),
          unreadable: z
            .array(z.string())
            .describe('Those of them that cannot be read'),
          unmatched: z
            .array(z.string())
            .describe('Clusters that it names, and that were not found'),
        }),
    },
    async action({ input, credentials }) {
      const access = await authorizer.forCredentials(credentials);
      const health = await entityHealth(
        context,
        access,
        refOf(input.entityRef),
      );
      const { incidents, possible = [], unmatched = [] } = health;
      const all = [
        ...incidents.map(each => ({ ...each, certain: true })),
        ...possible.map(each => ({ ...each, certain: false })),
      ];
      const clusters = health.clusters.map(each => each.cluster);
      const impact = impactOf(health);
      return {
        output: {
          impact,
          meaning: MEANINGS[impact],
          incidents: pageOf(all, input),
          ...placeOf(all.length, input),
          clusters: clusters.map(each => each.name),
          unreadable: clusters.flatMap(each => (each.error ? each.name : [])),
          unmatched,
        },
      };
    },
  });

  actions.register({
    name: 'list-own-services',
    title: "List how the platform affects the caller's services",
    description: `Lists the catalog services that the calling user owns and that run on a cluster, those that are affected first. ${ONLY_ALL_CLEAR} ${UNTRUSTED}`,
    attributes,
    schema: {
      input: z => z.object(pageInput(z)),
      output: z =>
        z.object({
          services: z.array(
            z
              .object({ entityRef: z.string(), impact: z.string() })
              .passthrough(),
          ),
          ...pageOutput(z),
          error: z.string().optional().describe('Why the list is empty'),
        }),
    },
    async action({ input, credentials }) {
      const access = await authorizer.forCredentials(credentials);
      const { services, servicesError } = await ownedHealth(context, access);
      return {
        output: {
          services: pageOf(services, input),
          ...placeOf(services.length, input),
          error: servicesError,
        },
      };
    },
  });
}

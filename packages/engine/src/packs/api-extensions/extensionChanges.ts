import { isDeepStrictEqual } from 'node:util';
import { changedValue, ChangeSource, Edit } from '../../core/ChangeSource';
import { listed } from '../../core/prose';
import {
  APIService,
  Webhook,
  WEBHOOK_KINDS,
  WebhookConfiguration,
} from '../../model/kinds/apiServer';

function webhookEdits(before: Webhook, after: Webhook): Edit[] {
  const { name } = after;
  const changed = (what: string, a: unknown, b: unknown, ...path: string[]) =>
    isDeepStrictEqual(a, b)
      ? []
      : [
          {
            text: `${what} of webhook ${name} changed`,
            field: ['webhooks', { name }, ...path],
          },
        ];
  const [from, to] = [before.clientConfig, after.clientConfig];
  return [
    ...(['failurePolicy', 'timeoutSeconds'] as const).flatMap(key =>
      changedValue(`${key} of webhook ${name}`, before[key], after[key], [
        'webhooks',
        { name },
        key,
      ]),
    ),
    ...(['rules', 'namespaceSelector', 'objectSelector'] as const).flatMap(
      key => changed(key, before[key], after[key], key),
    ),
    ...(['namespace', 'name', 'port'] as const).flatMap(key =>
      changed(
        `Service ${key}`,
        from.service?.[key],
        to.service?.[key],
        'clientConfig',
        'service',
        key,
      ),
    ),
    ...changed(
      'CA bundle',
      from.authorities,
      to.authorities,
      'clientConfig',
      'caBundle',
    ),
  ];
}

const webhookChanges = WEBHOOK_KINDS.map(
  (kind): ChangeSource<WebhookConfiguration> => ({
    kind,
    created: ({ webhooks }) =>
      webhooks.length
        ? `created, with ${listed(webhooks.flatMap(each => each.name ?? []))}`
        : 'created',
    deleted: () => 'deleted',
    updated: ({ webhooks: before }, { webhooks: after }) => [
      ...after.flatMap(webhook => {
        const { name } = webhook;
        const was = before.find(each => each.name === name);
        return was
          ? webhookEdits(was, webhook)
          : { text: `webhook ${name} added`, field: ['webhooks', { name }] };
      }),
      ...before
        .filter(({ name }) => !after.some(each => each.name === name))
        .map(({ name }) => ({ text: `webhook ${name} removed` })),
    ],
  }),
);

/** The API server itself registers those without a Service, one for each CRD's group. */
const apiServiceChanges: ChangeSource<APIService> = {
  kind: APIService,
  created: ({ spec }) => spec.service && 'created',
  deleted: ({ spec }) => spec.service && 'deleted',
};

export const extensionChanges = [...webhookChanges, apiServiceChanges];

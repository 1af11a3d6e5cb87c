import { distinct } from '../../core/collections';
import { defineKind } from '../../core/Kind';
import { metadata } from '../../core/metadata';
import { clip } from '../../core/prose';
import {
  derived,
  fields,
  flag,
  listOf,
  message,
  number,
  text,
} from '../../core/shape';

const CALLER_LIMIT = 10;

/** They call whatever discovery lists, and stop when it is gone. */
const WALK_EVERY_API = [
  'system:serviceaccount:kube-system:generic-garbage-collector',
  'system:serviceaccount:kube-system:namespace-controller',
  'system:kube-controller-manager',
  'system:cluster-policy-controller',
];

const hour = fields({
  byNode: listOf(
    fields({ byUser: listOf(fields({ username: text, userAgent: text })) }),
  ),
});
const log = fields({
  requestCount: number,
  currentHour: hour,
  last24h: listOf(hour),
});

/** Swaps the hourly counts, which are long and always changing, for who called. */
function withCallers(status: Record<string, unknown>): Record<string, unknown> {
  if (!status.removedInRelease || 'called' in status) return status;
  const { requestCount = 0, currentHour, last24h } = log(status);
  const users = [currentHour, ...last24h]
    .flatMap(each => each.byNode)
    .flatMap(each => each.byUser);
  const callers = distinct(
    users
      .filter(({ username = '' }) => !WALK_EVERY_API.includes(username))
      .map(({ username = 'an unnamed user', userAgent }) =>
        clip(
          userAgent ? `${username} (${userAgent.split(' ')[0]})` : username,
          150,
        ),
      ),
  );
  return {
    ...status,
    called: users.length ? callers.length > 0 : requestCount > 0,
    callers: callers.sort().slice(0, CALLER_LIMIT),
  };
}

/** OpenShift's API servers keep one for each API that is called. */
export const APIRequestCount = defineKind(
  {
    kind: 'APIRequestCount',
    apiVersion: 'apiserver.openshift.io/v1',
    namespaced: false,
    read: 'poll',
    crd: true,
    addOn: true,
    pageSize: 40,
    restsPerPage: 5,
    shape: fields({
      metadata,
      status: derived(
        withCallers,
        fields({
          removedInRelease: text,
          called: flag,
          callers: listOf(message),
        }),
      ),
    }),
  },
  { keep: count => Boolean(count.status.removedInRelease) },
);

import { hash } from 'node:crypto';
import pLimit from 'p-limit';
import { Kind } from '../../core/Kind';
import { clip, listed } from '../../core/prose';
import { Registry } from '../../core/Registry';
import { fields, text } from '../../core/shape';
import { SECOND } from '../../core/time';
import { APIService } from '../../model/kinds/apiServer';
import { Event } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { AccessReport } from './AccessReport';
import { ApiClient } from './connection/ApiClient';
import { ClusterConnection } from './connection/ClusterConnection';
import { displayUrl } from './connection/explain';
import { asReadError, ReadError } from './connection/ReadError';
import { DEFAULT_TIMINGS, Timings } from './connection/Timings';
import { Discovery } from './feeds/Discovery';
import { servedKind } from './feeds/FeedQuery';
import { isAbsent } from './feeds/isAbsent';
import { listObjects } from './feeds/listObjects';
import { NOBODY, objectPath, queryPath } from './feeds/paths';

interface Rule {
  apiGroups?: string[];
  resources?: string[];
  nonResourceURLs?: string[];
  verbs: string[];
}

/** `rule` would grant the right, if it is missing. */
type Outcome = AccessReport['rights'][number] & { rule?: Rule };

/** Begins a request and drops it. Returns why it was refused, if it was. */
function refusalOf(
  client: ApiClient,
  path: string,
): Promise<ReadError | undefined> {
  return client.stream(path).then(body => void body.destroy(), asReadError);
}

/** The kinds in the versions that the cluster serves, less the add-ons that it lacks. */
async function kindsToTry(
  client: ApiClient,
  registry: Registry,
): Promise<Kind[]> {
  const kinds = registry.kinds.filter(kind => kind.read !== 'file');
  const listing = await listObjects(client, { kind: APIService }).catch(
    () => undefined,
  );
  // Without them, each kind's own answer tells whether it is there.
  if (!listing) return kinds;
  const discovery = new Discovery(client);
  discovery.update([...listing.store.objects.values()] as APIService[]);
  const locate = () =>
    discovery.installedKinds(registry).map(kind => discovery.place({ kind }));
  locate();
  await discovery.settled();
  return locate().flatMap(each =>
    typeof each === 'string' ? [] : servedKind(each),
  );
}

async function checkKind(client: ApiClient, kind: Kind): Promise<Outcome> {
  const { group, plural } = kind;
  const query = { kind, name: NOBODY };
  const right = { name: kind.custom ? kind.id : kind.kind, optional: false };
  const list = await refusalOf(
    client,
    queryPath(query, {
      limit: 1,
      resourceVersion: kind === Event ? undefined : '0',
    }),
  );
  if (list && (await isAbsent(client, kind, list)))
    return { ...right, state: 'absent' };
  if (list && !list.forbidden)
    return { ...right, state: 'failed', detail: list.message };

  const refusals = {
    get: await refusalOf(client, objectPath(kind, NOBODY, NOBODY)),
    list,
    watch: await refusalOf(
      client,
      queryPath(query, {
        watch: 'true',
        timeoutSeconds: 1,
        resourceVersion: '0',
      }),
    ),
  };
  const verbs = Object.entries(refusals).flatMap(([verb, error]) =>
    error?.forbidden ? [verb] : [],
  );
  if (verbs.length) {
    return {
      ...right,
      state: 'missing',
      detail: `Cannot ${listed(verbs).replace(' and ', ' or ')}.`,
      rule: { apiGroups: [group], resources: [plural], verbs },
    };
  }
  return refusals.watch
    ? { ...right, state: 'failed', detail: refusals.watch.message }
    : { ...right, state: 'granted' };
}

async function checkPath(
  client: ApiClient,
  name: string,
  optional: boolean,
): Promise<Outcome> {
  const isLog = name === 'pods/log';
  const error = await refusalOf(
    client,
    isLog ? `${objectPath(Pod, NOBODY, 'kube-system')}/log` : name,
  );
  if (error?.forbidden) {
    const target = isLog
      ? { apiGroups: [''], resources: [name] }
      : { nonResourceURLs: [name] };
    const rule = { ...target, verbs: ['get'] };
    return { name, optional, state: 'missing', detail: 'Cannot get.', rule };
  }
  // The pod is not there, and /readyz answers 500 while a check fails: both were let through.
  return !error || error.details.status === (isLog ? 404 : 500)
    ? { name, optional, state: 'granted' }
    : { name, optional, state: 'failed', detail: error.message };
}

function toClusterRole(rules: Rule[]): string {
  const { dump } = require('js-yaml') as typeof import('js-yaml');
  const alike = Map.groupBy(rules, ({ apiGroups, verbs }) =>
    JSON.stringify([apiGroups, verbs]),
  );
  return dump({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: {
      // Named for its rules, so that applying a later one takes none of them away.
      name: `cluster-health-missing-${hash('sha256', JSON.stringify(rules)).slice(0, 6)}`,
      labels: { 'cluster-health.io/aggregate-to-reader': 'true' },
    },
    rules: [...alike.values()].map(group => {
      const field = group[0].apiGroups ? 'resources' : 'nonResourceURLs';
      return {
        ...group[0],
        [field]: group.flatMap(each => each[field] ?? []).sort(),
      };
    }),
  });
}

export async function tryAccess(
  connection: ClusterConnection,
  registry: Registry,
  options: { metrics?: boolean; podLogs?: boolean; timings?: Partial<Timings> },
): Promise<AccessReport> {
  const server = displayUrl(connection.server);
  const client = new ApiClient(connection, {
    ...DEFAULT_TIMINGS,
    ...options.timings,
  });
  try {
    const about = await client.json('/version').catch(error => {
      if (asReadError(error).forbidden) return {};
      throw error;
    });
    const { gitVersion } = fields({ gitVersion: text })(about);
    const kinds = await kindsToTry(client, registry);
    const limit = pLimit(8);
    const outcomes = await Promise.all([
      ...kinds.map(kind => limit(() => checkKind(client, kind))),
      checkPath(client, '/readyz', false),
      checkPath(client, '/metrics', options.metrics === false),
      checkPath(client, 'pods/log', !options.podLogs),
    ]);
    const rules = outcomes.flatMap(({ optional, rule }) =>
      rule && !optional ? [rule] : [],
    );
    return {
      server,
      version: gitVersion && clip(gitVersion, 100),
      clockOffsetSeconds: Math.round(client.clock.offsetMs / SECOND) || 0,
      rights: outcomes.map(({ rule: _, ...right }) => right),
      ...(rules.length > 0 && { missingRules: toClusterRole(rules) }),
    };
  } catch (error) {
    return { server, error: asReadError(error).message, rights: [] };
  } finally {
    client.close();
  }
}

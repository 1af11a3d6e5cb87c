import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct, groupsOf } from '../../core/collections';
import { Complaint } from '../../core/Complaint';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { PlatformComponent } from '../../core/PlatformComponent';
import { listed, quote } from '../../core/prose';
import { ObjectRef, ref, refOf, refsOf } from '../../core/refs';
import { bySince } from '../../core/time';
import { workloadsOf } from '../../model/controllers';
import { complaintsOf } from '../../model/conventions';
import { errorShape, isOrdinaryError } from '../../model/errorShape';
import { mentionedIn } from '../../model/mentionedIn';
import { SEVERAL_TENANTS } from '../../model/tenants';
import { Application, localNamespaceOf } from './Application';
import { applicationController, redis, repoServer } from './components';
import { NO_ACCESS } from './hostFailingIn';

const REDIS = /:6379\b|\bredis: |-redis\b|NOAUTH|WRONGPASS/;
const REPO_SERVER =
  /code = (Unavailable|DeadlineExceeded)|:8081\b|repo-server|no space left on device/;
const DESTINATION =
  /cluster info|load initial state|failed to sync cluster|(get|getting) (cluster|server version)|cluster version|synchronizing cache|destination (server|cluster)|cluster \S+ (not found|has not been configured)|load live state.*(dial tcp|credentials|Unauthorized|x509)/i;
const NOT_APPLIED =
  /is forbidden: User \\?"[^"]*" cannot|failed calling webhook \\?"[^"]*"|Unauthorized/;
const PROJECT = /referencing project (\S+) which does not exist/;

/** What an error is put down to. */
interface Dependency {
  case:
    | 'component'
    | 'destination'
    | 'project'
    | 'repository'
    | 'manifests'
    | 'sync';
  key: string;
}

interface Failure extends Complaint, Dependency {
  app: Application;
}

function componentIn(error = ''): PlatformComponent | undefined {
  if (REDIS.test(error)) return redis;
  return REPO_SERVER.test(error) && !DESTINATION.test(error)
    ? repoServer
    : undefined;
}

/** The workloads of Argo CD that an error says did not answer. */
export function partsNamedIn(state: ClusterView, error?: string): ObjectRef[] {
  const component = componentIn(error);
  return refsOf(component && workloadsOf(state, component));
}

/** Without its scheme and login. */
function repositoryOf({ spec }: Application, error = ''): string {
  const urls = [spec.source, ...spec.sources].flatMap(
    each => each.repoURL ?? [],
  );
  const index = Number(/source (\d+) of \d/.exec(error)?.[1] ?? 1) - 1;
  return (urls[index] ?? urls[0] ?? '').replace(
    /^(\w+:\/\/)?([^/]*@)?|(\.git)?\/?$/g,
    '',
  );
}

const destinationOf = ({ spec: { destination } }: Application) =>
  destination.name || destination.server || 'in-cluster';

function dependencyOf(app: Application, error: string): Dependency | undefined {
  const component = componentIn(error);
  if (component) return { case: 'component', key: component.name };
  if (DESTINATION.test(error))
    return { case: 'destination', key: destinationOf(app) };
  const project = PROJECT.exec(error)?.[1];
  if (project) return { case: 'project', key: project };
  const repository = repositoryOf(app, error);
  if (NO_ACCESS.test(error))
    return { case: 'repository', key: repository.split(/[:/]/)[0] };
  return isOrdinaryError(error)
    ? undefined
    : { case: 'manifests', key: errorShape(error, [app.metadata.name]) };
}

/** Of the reasons for which a sync fails, those that no team's manifest is to blame for. */
function syncDependencyOf(
  app: Application,
  error: string,
): Dependency | undefined {
  if (isOrdinaryError(error) || !NOT_APPLIED.test(error)) return undefined;
  return {
    case: 'sync',
    key: `${destinationOf(app)} ${NOT_APPLIED.exec(error)?.[0]}`,
  };
}

function blame(
  state: ClusterView,
  failures: Failure[],
): [object: ObjectRef, fault: string] {
  const [{ app, key, message, case: kind }] = failures;
  const repositories = distinct(
    failures.map(each => repositoryOf(each.app, each.message)),
  );
  const repository = repositories.length === 1 ? repositories[0] : undefined;
  if (kind === 'destination')
    return [ref('Component', key), `cannot use the cluster ${key}`];
  if (kind === 'project') {
    const { namespace } = app.metadata;
    const project = ref('AppProject', key, namespace, Application.group);
    return [project, `lacks the project ${key}`];
  }
  if (kind === 'repository') {
    const name = repository ?? key;
    return [ref('Component', name), `cannot fetch from ${name}`];
  }
  if (kind === 'sync')
    return [
      refsOf(workloadsOf(state, applicationController))[0] ??
        ref('Component', applicationController.name),
      'cannot apply manifests',
    ];
  if (kind === 'manifests' && repository)
    return [ref('Component', repository), `cannot render ${repository}`];
  const component = componentIn(message) ?? repoServer;
  return [
    refsOf(workloadsOf(state, component))[0] ??
      ref('Component', component.name),
    `fails in its ${component === redis ? 'Redis' : 'repo server'}`,
  ];
}

function sharedFailure(state: ClusterView, failures: Failure[]): Finding[] {
  const [first] = failures.sort(bySince(state.now));
  const apps = failures.map(each => each.app);
  // One team deploys one name to several clusters.
  const tenants = distinct(
    apps.map(each => each.spec.destination.namespace ?? each.metadata.name),
  );
  const isPlatforms =
    first.case === 'component' || first.case === 'destination';
  if (tenants.length < (isPlatforms ? 2 : SEVERAL_TENANTS)) return [];
  const [object, fault] = blame(state, failures);
  return [
    {
      object,
      identity: `${first.case}|${first.key}`,
      severity: 'warning',
      title: `Argo CD ${fault}: ${apps.length} Applications are not synced`,
      explanation: `Argo CD ${fault}, so no change reaches the Applications ${listed(apps.map(each => each.metadata.name))}: ${quote(first.message, 400)}`,
      evidence: failures
        .slice(0, 5)
        .map(each =>
          evidence(each.app, `${each.type}: ${each.message}`, each.since),
        ),
      since: failures[1].since,
      onset: 'or-earlier',
      dependsOn: refsOf(
        mentionedIn(state, first.message),
        partsNamedIn(state, first.message),
      ),
      explains: apps.map(refOf),
      reach: { namespaces: distinct(apps.map(localNamespaceOf)) },
      values: {
        case: first.case,
        namespace: first.app.metadata.namespace,
        application: first.app.metadata.name,
      },
    },
  ];
}

export const argoDependencyFailing: Check = {
  id: 'argocd-dependency-failing',
  subject: 'gitops',
  finds:
    'Warning. Applications cannot be compared or synced, because of something that they share.',
  graceSeconds: 600,
  run(state) {
    const failures = state.known(Application).flatMap(app => {
      const complaint = complaintsOf(Application, app, state.now).find(each =>
        /^(Comparison|InvalidSpec|Unknown|Sync)Error$/.test(each.type ?? ''),
      );
      const dependency =
        complaint?.message &&
        (complaint.type === 'SyncError' ? syncDependencyOf : dependencyOf)(
          app,
          complaint.message,
        );
      return dependency ? { ...complaint, ...dependency, app } : [];
    });
    return groupsOf(failures, each => `${each.case}|${each.key}`).flatMap(
      each => sharedFailure(state, each),
    );
  },
};

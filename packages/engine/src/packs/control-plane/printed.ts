import { ClusterView } from '../../core/ClusterView';
import { Printed, Row } from '../../core/Printed';
import { ref } from '../../core/refs';
import { Node } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { component } from '../../model/logs/logObjects';
import { isReady } from '../../model/ownership';
import { ComponentHealth } from './ComponentHealth';

/** The API server went on probing these plain HTTP ports after kubeadm had closed them. */
const CLOSED_PORT =
  /http:\/\/127\.0\.0\.1:1025[12]\/healthz.*connection refused/;

const errorOf = (row: Row) => row.ERROR ?? row.ERRORS ?? row.MESSAGE;
const isEtcd = ({ NAME = '' }: Row) =>
  !/^(scheduler|controller-manager)$/.test(NAME);

function isHealthy(row: Row): boolean {
  const said = row.STATUS ?? row.HEALTH;
  return said ? /^(healthy|true)$/i.test(said) : !errorOf(row);
}

function doubt(state: ClusterView): string | undefined {
  const runs = (name: string) =>
    state
      .known(Pod)
      .some(
        pod => pod.metadata.name.startsWith(`kube-${name}-`) && isReady(pod),
      );
  return state
    .known(ComponentHealth)
    .some(
      each => CLOSED_PORT.test(each.error ?? '') && !runs(each.metadata.name),
    )
    ? 'ComponentStatus probes ports 10251 and 10252, which are closed on healthy clusters too. Run `kubectl get pods -n kube-system` and paste that with it.'
    : undefined;
}

const components: Printed = {
  kind: ComponentHealth,
  names: ['cs'],
  columns: [
    'NAME STATUS MESSAGE ERROR',
    'ENDPOINT HEALTH TOOK ERROR',
    'ENDPOINT ID VERSION DB_SIZE IS_LEADER | IS_LEARNER RAFT_TERM RAFT_INDEX RAFT_APPLIED_INDEX ERRORS',
  ],
  cells: {
    NAME: /scheduler|controller-manager|etcd-\d+/,
    STATUS: /Healthy|Unhealthy|Unknown/,
    MESSAGE: /.*/,
    ENDPOINT: /\S+:\d+/,
    HEALTH: /true|false/,
    ID: /[0-9a-f]{8,16}/,
    DB_SIZE: /[\d.]+ \w?B/,
    IS_LEADER: /true|false/,
  },
  lines: [
    /^(?<ENDPOINT>\S+:\d+) is (?<HEALTH>healthy|unhealthy): (?<MESSAGE>.*)/,
    /^(?<ENDPOINT>\S+:\d+), [0-9a-f]{8,16}, (?:[^,]*, ){4,14}?(?:\d+,? ?){2,3}(?<ERRORS>[a-z].*(?:alarm|leader).*)?(?:[, ]|false|[\d.])*$/,
    /^Failed to get the status of endpoint (?<ENDPOINT>\S+) \((?<ERROR>.*)\)$/,
    /^(?<ERROR>memberID:(?<ENDPOINT>\d+) alarm:\w+)$/,
    /^member \w+ is (?<HEALTH>healthy|unhealthy|unreachable): (?<MESSAGE>.*?(?<ENDPOINT>https?:[^\s\]]+).*)/,
  ],
  select: rows => rows.map(row => ({ ...row, NAME: row.ENDPOINT ?? row.NAME })),
  fromRow: row => ({
    isEtcd: isEtcd(row),
    healthy: isHealthy(row),
    error: errorOf(row),
  }),
  trouble: row =>
    isHealthy(row) || isEtcd(row) || CLOSED_PORT.test(errorOf(row) ?? '')
      ? undefined
      : {
          object: component(`kube-${row.NAME}`),
          fault: 'is unhealthy',
          message: errorOf(row),
        },
  next: () => 'kubectl get pods -n kube-system',
  doubt,
};

/** A member that has started may have stopped since. */
const members: Printed = {
  kind: 'Member',
  columns: ['ID STATUS NAME PEER_ADDRS CLIENT_ADDRS | IS_LEARNER'],
  cells: {
    ID: /[0-9a-f]{8,16}/,
    STATUS: /(?:un)?started/,
    NAME: /[\w.-]*/,
    PEER_ADDRS: /http\S+/,
    CLIENT_ADDRS: /(?:http\S+)?/,
  },
  lines: [
    /^(?<NAME>[0-9a-f]{8,16}), (?<STATUS>(?:un)?started), [^,]*, (?<PEER_ADDRS>[^\s,]+)/,
  ],
  trouble: ({ STATUS, PEER_ADDRS }) =>
    STATUS === 'unstarted'
      ? {
          object: component('etcd'),
          fault: `has a member at ${PEER_ADDRS} that was added and has never started`,
        }
      : undefined,
  next: () => 'etcdctl endpoint health --cluster',
  showsOnlyTrouble: true,
};

const NEXT: Record<string, string | undefined> = {
  APIService: 'kubectl get apiservices',
  Component: "kubectl get --raw '/readyz?verbose'",
  Node: 'kubectl get csr,nodes -o wide',
};

/** What kubectl says when the fault lies with the cluster. Without a kubeconfig it dials port 8080. */
const failedCommands: Printed = {
  kind: 'Command',
  lines: [
    /^(?<ERROR>(?:Error from server|error)\b.*?(?:https:\/\/|dial tcp )(?<KUBELET>[\w.-]+):10250\b.*)/,
    /^(?<UNREACHABLE>(?<ERROR>The connection to the server (?!\S*:8080)\S+ was refused|Unable to connect to the server: (?!.*(?::8080|lookup|credentials|x509)).*))/,
    /^(?<ERROR>Error from server(?: \((?:InternalError|ServiceUnavailable|Timeout|ServerTimeout)\):|: etcdserver:) .*)/,
    /^(?<METRICS>(?<ERROR>error: Metrics API not available))/,
  ],
  trouble({ ERROR, KUBELET, UNREACHABLE, METRICS }) {
    const failure = { message: ERROR, isFailure: true };
    if (KUBELET)
      return {
        ...failure,
        object: ref(Node, KUBELET),
        fault: 'has a kubelet that the API server cannot call',
      };
    if (METRICS)
      return {
        ...failure,
        object: ref('APIService', 'v1beta1.metrics.k8s.io'),
        fault: 'is missing or unavailable',
      };
    return {
      ...failure,
      object: component('kube-apiserver'),
      fault: UNREACHABLE ? 'cannot be reached' : 'answers with an error',
    };
  },
  select: rows => rows.map((row, index) => ({ ...row, NAME: `${index}` })),
  next: ({ kind }) => NEXT[kind],
  showsOnlyTrouble: true,
};

export const printed = [components, members, failedCommands];

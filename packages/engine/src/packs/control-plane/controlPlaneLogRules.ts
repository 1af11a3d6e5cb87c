import { component, ETCD } from '../../model/logs/logObjects';
import { CUT_OFF } from '../../model/logs/LogRule';
import { logRules } from '../../model/logs/logRules';

const API_SERVER = component('kube-apiserver');

// prettier-ignore
export const etcdLogRules = logRules('apiServer', {
  rank: 111,
  blames: ETCD,
  runbook: 'log-etcd-member-broken',
  endedBy: ['ready to serve client requests'],
  rules: [
    {
      id: 'log-etcd-data-damaged',
      says: ['recovering backend from snapshot', 'failed to recover v3 backend', 'failed to find database snapshot', 'walpb: crc mismatch', 'wal: crc mismatch', 'wal: file not found', 'wal: max entry size limit', 'read wal error', 'failed to read WAL', 'freepages: failed to get all reachable', 'Was the raft log corrupted', 'invalid freelist page'],
      severity: 'critical',
      title: 'An etcd member cannot start: its data is damaged',
      means: 'Its database, snapshot and write-ahead log do not agree, as after a power loss or a full disk. Restarts do not help: replace the member, or restore a backup.',
    },
    {
      id: 'log-etcd-membership',
      says: ['cluster ID mismatch', 'has already been bootstrapped', 'permanently removed from the cluster', 'member count is unequal', 'error validating peerURLs'],
      title: "An etcd member disagrees with its peers about the cluster's members",
      means: 'Its data directory or its --initial-cluster options belong to another cluster, or to a member that was removed. It does not count towards the quorum.',
    },
    {
      id: 'log-etcd-tls-rejected',
      says: ['rejected connection'],
      pattern: /x509: |bad certificate|does not match any of DNSNames/,
      ifLasting: true,
      runbook: 'log-etcd-unavailable',
      title: 'etcd rejects connections over a certificate',
      means: 'One side has a certificate that has expired, lacks the address, or comes from another CA. That peer or API server is cut off.',
    },
    {
      id: 'log-etcd-clock-drift',
      says: ['high clock drift', 'clock difference against peer'],
      runbook: 'log-etcd-unavailable',
      title: "The clocks of etcd's members differ",
      means: 'Time synchronisation is off on a control-plane node, or the link between the members is very slow. New certificates and tokens can be refused there.',
    },
    {
      id: 'log-etcd-exited',
      says: ['"level":"fatal"', '"level":"panic"', ' C | etcd', ' C | raft', ' C | mvcc', ' C | pkg/'],
      pattern: /"(?:caller|logger)":"(?:etcd|embed|raft|mvcc|wal|snap|membership)|go\.etcd\.io\/etcd\/server| C \| /,
      severity: 'critical',
      title: 'An etcd member exits with a fatal error',
      means: 'etcd stops serving once half of its members are gone.',
    },
  ],
});

// prettier-ignore
export const controlPlaneLogRules = logRules('apiServer', {
  rank: 112,
  blames: API_SERVER,
  runbook: 'log-control-plane-failing',
  rules: [
    {
      id: 'log-control-plane-crashing',
      says: ['restarting failed container=etcd ', 'restarting failed container=kube-'],
      pattern: /failed container=(?<name>etcd|kube-(?:apiserver|scheduler|controller-manager)) /,
      blames: ({ name }) => component(name),
      severity: 'critical',
      ifLasting: true,
      explains: CUT_OFF,
      title: '{name} keeps crashing on {node}',
      means: 'The kubelet restarts this part of the control plane, and it exits again.',
      next: 'crictl logs --tail 50 $(crictl ps -alq --name COMPONENT)',
    },
    {
      id: 'log-apiserver-no-storage',
      says: ['Unable to create storage backend', 'Error creating leases: error creating storage factory'],
      blames: ETCD,
      severity: 'critical',
      endedBy: ['Serving securely'],
      runbook: 'log-etcd-unavailable',
      title: 'The API server exits because etcd does not answer',
      means: 'It gives up on its storage some seconds after each start.',
      next: 'crictl logs --tail 50 $(crictl ps -alq --name etcd)',
    },
    {
      id: 'log-encryption-failing',
      says: ['unable to transform key', 'no matching prefix found', 'no matching key was found for the provided'],
      severity: 'critical',
      title: 'The API server cannot decrypt stored objects',
      means: 'Its encryption configuration lacks the key that they were written with, or its KMS plugin fails. Lists of that resource fail, and so do the controllers that need them.',
    },
    {
      id: 'log-tokens-rejected',
      says: ['error in cryptographic primitive'],
      ifLasting: true,
      title: 'The API server rejects tokens that another key signed',
      means: 'The service account key was replaced, or differs between API servers. Pods with older tokens are locked out until they get new ones.',
    },
    {
      id: 'log-tunnel-down',
      says: ['No agent available'],
      blames: component('konnectivity'),
      ifLasting: true,
      explains: ['log-webhook-failing', 'log-apiservice-unavailable'],
      title: 'The API server has no tunnel to the nodes',
      means: 'No konnectivity agent is connected, so logs, exec, webhooks and aggregated APIs fail.',
      next: 'kubectl -n kube-system get pods -o wide',
    },
    {
      id: 'log-no-node-ready',
      says: ['Entering master disruption mode', 'no nodes available to schedule pods'],
      blames: component('nodes'),
      ifLasting: true,
      endedBy: ['Exiting master disruption mode', 'Successfully bound pod'],
      title: 'The control plane sees no node that is Ready',
      means: 'No pod can be scheduled.',
      next: 'kubectl describe nodes',
    },
    {
      id: 'log-service-addresses-exhausted',
      says: ['failed to allocate a serviceIP', 'failed to allocate a nodePort'],
      pattern: /range is full/,
      title: 'No address or node port is left for new Services',
      means: 'The Service range is used up, so Services cannot be created.',
    },
    {
      id: 'log-apiserver-throttling',
      says: ['has received too many requests', 'Too many requests, please try again later'],
      ifLasting: true,
      title: 'The API server turns requests away as too many (429)',
      means: "The client's priority level is full, or the server's watch cache is not ready. Controllers that cannot list fall behind.",
      next: 'kubectl -n kube-system logs -l component=kube-apiserver --tail=200',
    },
    {
      id: 'log-watch-forbidden',
      says: [': unknown (get '],
      pattern: /Failed to watch/,
      blames: component('process'),
      commonplace: true,
      runbook: 'log-forbidden',
      title: 'A controller may list a resource, but not watch it',
      means: 'Its role lacks the verb watch, so it learns of changes only when it lists again.',
    },
    {
      id: 'log-api-not-served',
      says: ['no matches for kind', 'it should be installed before calling Start', 'the server could not find the requested resource'],
      pattern: /no matches for kind|if kind is a CRD|[Ff]ailed to (?:list|watch) \*/,
      unless: /PartialObjectMetadata/,
      blames: component('process'),
      ifLasting: true,
      endedBy: ['Starting workers'],
      title: 'A controller needs an API that the cluster does not serve',
      means: 'Its CustomResourceDefinition is not installed, or this Kubernetes has removed that version. The controller cannot fill its cache, so it does no work.',
    },
  ],
});

/** What the control plane says when something else is wrong. */
// prettier-ignore
export const controlPlaneSymptomLogRules = logRules('apiServer', {
  rank: 119,
  blames: API_SERVER,
  runbook: 'log-control-plane-failing',
  rules: [
    {
      id: 'log-apiserver-timeouts',
      says: ['http: Handler timeout', 'imeout or abort while handling'],
      commonplace: true,
      title: 'Requests to the API server run into their timeout',
      means: 'The API server is overloaded, or waits for etcd, a webhook or an aggregated API.',
      next: "kubectl get --raw '/readyz?verbose'",
    },
    {
      id: 'log-tokens-invalid',
      says: ['invalid bearer token'],
      unless: /forbidden|dial tcp|deadline exceeded/,
      commonplace: true,
      title: 'The API server keeps rejecting a bearer token',
      means: 'A client does not reload its token, or has one of a deleted pod or ServiceAccount; one that is not valid yet means that clocks differ. That client is locked out, and the audit log has its address.',
    },
    {
      id: 'log-pods-unschedulable',
      says: ['Unable to schedule ', 'Failed to schedule pod'],
      pattern: /nodes are available/,
      blames: component('nodes'),
      commonplace: true,
      endedBy: ['Successfully bound pod'],
      runbook: 'pod-unschedulable',
      title: 'The scheduler finds no node for a pod',
      means: 'The pod stays Pending until a node fits it.',
    },
  ],
});

export const NOW = Date.parse('2026-05-04T10:00:00Z');

/** Aligns rows as kubectl does. `|` parts the cells. */
export function table(...rows: string[]): string {
  const cells = rows.map(row => row.split('|'));
  const width = column =>
    Math.max(...cells.map(row => row[column]?.length ?? 0));
  return cells
    .map(
      row =>
        `${row
          .map((cell, column) => cell.padEnd(width(column) + 3))
          .join('')
          .trimEnd()}\n`,
    )
    .join('');
}

export const pods = (...rows: string[]) =>
  `$ kubectl get pods -A\n${table('NAMESPACE|NAME|READY|STATUS|RESTARTS|AGE', ...rows)}`;
export const nodes = (...rows: string[]) =>
  `$ kubectl get nodes\n${table('NAME|STATUS|ROLES|AGE|VERSION', ...rows.map(row => `${row}|v1.33.2`))}`;
const events = (...rows: string[]) =>
  `Events:\n${table('Type|Reason|Age|From|Message', '----|------|----|----|-------', ...rows).replace(/^(?=.)/gm, '  ')}`;
const listedEvents = (...rows: string[]) =>
  `$ kubectl get events -n shop\n${table('LAST SEEN|TYPE|REASON|OBJECT|MESSAGE', ...rows)}`;
const operators = (...rows: string[]) =>
  `$ oc get co\n${table('NAME|VERSION|AVAILABLE|PROGRESSING|DEGRADED|SINCE|MESSAGE', ...rows)}`;
const version = row =>
  `$ oc get clusterversion\n${table('NAME|VERSION|AVAILABLE|PROGRESSING|SINCE|STATUS', `version|4.19.2|${row}`)}`;
const pools = row =>
  `$ oc get mcp\n${table('NAME|CONFIG|UPDATED|UPDATING|DEGRADED|MACHINECOUNT|READYMACHINECOUNT|UPDATEDMACHINECOUNT|DEGRADEDMACHINECOUNT|AGE', `worker|rendered-worker-ab12|${row}|90d`)}`;
const requests = (...rows: string[]) =>
  `$ kubectl get csr\n${table('NAME|AGE|SIGNERNAME|REQUESTOR|REQUESTEDDURATION|CONDITION', ...rows)}`;

const DNS = 'kube-system|coredns-6f6b679f8f-b2x4k';
const WELL = pods(`${DNS}|1/1|Running|0|9d`);
const SERVING = 'kubernetes.io/kubelet-serving|system:node:w1|<none>';

const describedPod = (
  state: string,
  ready: string,
  foot: string,
) => `$ kubectl describe pod -n kube-system dns-7c9d5b8f4d-k2m4x
Name:             dns-7c9d5b8f4d-k2m4x
Namespace:        kube-system
Priority:         0
Node:             w1/10.0.0.4
Start Time:       Mon, 04 May 2026 09:00:00 +0000
Labels:           app=dns
                  pod-template-hash=7c9d5b8f4d
Annotations:      note: a value
                  other: Status: odd
Status:           Running
Controlled By:    ReplicaSet/dns-7c9d5b8f4d
Containers:
  server:
    Container ID:  containerd://0a1b
    Image:         example.com/dns:1
    Args:
      -conf
${state}
    Ready:          ${ready}
    Restart Count:  12
    Limits:
      memory:  170Mi
    Requests:
      memory:     70Mi
    Liveness:     http-get http://:8080/health delay=60s timeout=5s period=10s #success=1 #failure=5
Conditions:
  Type              Status
  Initialized       True
  Ready             ${ready}
  PodScheduled      True
QoS Class:                   Burstable
Tolerations:                 node.kubernetes.io/not-ready:NoExecute op=Exists for 300s
${foot}`;
const OUT_OF_MEMORY = `    State:          Waiting
      Reason:       CrashLoopBackOff
    Last State:     Terminated
      Reason:       OOMKilled
      Exit Code:    137
      Started:      Mon, 04 May 2026 09:57:00 +0000
      Finished:     Mon, 04 May 2026 09:58:00 +0000`;

export interface PasteCase {
  text: string;
  /** `severity check Kind name` for each incident that alarms; or the status, if none does. */
  is: string[] | 'healthy' | 'unknown';
  /** In the incidents' titles and explanations, or in the error. */
  says?: string[];
  /** It needs its spaces. */
  aligned?: boolean;
}

// prettier-ignore
export const pastes: Record<string, PasteCase> = {
"Flux's Kustomizations": {
 text: `$ kubectl get ks -A\n${table('NAMESPACE|NAME|AGE|READY|STATUS', 'flux-system|infra|40d|False|kustomize build failed', "shop|apps|40d|False|dependency 'flux-system/infra' is not ready")}`,
 is: ['warning flux-not-applied Kustomization infra'], aligned: true },
'ExternalSecrets of one store': {
 text: table('NAMESPACE|NAME|STORETYPE|STORE|REFRESH INTERVAL|STATUS|READY', ...['a', 'b', 'c'].map(team => `${team}|db|ClusterSecretStore|vault|1h|SecretSyncedError|False`)),
 is: ['warning shared-error ClusterSecretStore vault'] },
  'pods that run, or have completed': { text: pods(`${DNS}|1/1|Running|3 (8d ago)|9d`, 'shop|report-29112840-x7k2p|0/1|Completed|0|3h'), is: 'healthy' },
  'pods that are starting': { text: pods(`${DNS}|0/1|ContainerCreating|0|20s`, 'shop|db-0|0/2|Init:0/1|0|40s'), is: 'healthy' },
  'a rolling update': { text: pods(`${DNS}|1/1|Terminating|0|9d`, 'kube-system|coredns-5d78c9869d-q8w7z|1/1|Running|0|30s'), is: 'healthy' },
  'an evicted pod that was replaced': { text: pods('shop|web-5d78c9869d-q8w7z|0/1|Evicted|0|9d', 'shop|web-5d78c9869d-b2x4k|1/1|Running|0|2d'), is: 'healthy' },
  'a pod that stays in Terminating': { text: pods('shop|db-0|1/1|Terminating|0|9d'), is: ['warning pasted-trouble Pod db-0'] },
  'a young crash loop': { text: pods(`${DNS}|0/1|CrashLoopBackOff|4 (20s ago)|2m`), is: ['warning pod-crashing Pod coredns-6f6b679f8f-b2x4k'], says: ['`kubectl logs coredns-6f6b679f8f-b2x4k --all-containers --previous -n kube-system`'] },
  'a pod between two crashes': { text: pods(`${DNS}|1/1|Running|212 (40s ago)|20h`), is: ['warning pasted-trouble Pod coredns-6f6b679f8f-b2x4k'], says: ['212 times'] },
  'an application’s pod alone': { text: pods('shop|web-5d78c9869d-q8w7z|0/1|ImagePullBackOff|0|1h'), is: ['warning pod-image-pull Pod web-5d78c9869d-q8w7z'], says: ['`kubectl describe pod web-5d78c9869d-q8w7z -n shop`'] },
  'an application’s pod beside the platform’s fault': { text: pods('shop|web-5d78c9869d-q8w7z|0/1|ImagePullBackOff|0|1h', `${DNS}|0/1|Error|9|1h`), is: ['warning pod-crashing Pod coredns-6f6b679f8f-b2x4k'] },
  'pending pods, which do not accuse the scheduler': { text: pods(`${DNS}|0/1|Pending|0|1h`, 'kube-system|metrics-5d78c9869d-q8w7z|0/1|Pending|0|1h'), is: ['warning pod-not-ready Pod coredns-6f6b679f8f-b2x4k'], says: ['2 workloads are stuck in Pending'] },
  'a network plugin that holds up nodes and pods': {
    text: nodes('cp|NotReady|control-plane|3h', 'w1|NotReady|<none>|3h') + pods(`${DNS}|0/1|Pending|0|3h`, 'calico-system|calico-node-x7k2p|0/1|Init:CrashLoopBackOff|40 (2m ago)|3h', 'calico-system|calico-node-b2x4k|0/1|Init:Error|40|3h'),
    is: ['warning pod-crashing DaemonSet calico-node'],
  },
  'a node that is NotReady': { text: nodes('cp|Ready|control-plane|90d', 'w1|NotReady|<none>|90d'), is: ['warning node-not-ready Node w1'], says: ['is NotReady', '`kubectl describe node w1`'] },
  'a node that is joining, and one that is cordoned': { text: nodes('w1|Ready,SchedulingDisabled|<none>|90d', 'w2|NotReady|<none>|25s'), is: 'healthy' },
  'a cordoned node that is down': { text: nodes('w1|NotReady,SchedulingDisabled|worker|90d'), is: ['warning node-not-ready Node w1'] },
  'a node that reboots while its pool updates': { text: nodes('w1|NotReady,SchedulingDisabled|worker|90d') + pools('False|True|False|3|2|1|0'), is: 'healthy' },
  'a node that is down beside one that is cordoned': { text: nodes('w1|NotReady,SchedulingDisabled|worker|90d', 'w2|Ready,SchedulingDisabled|worker|90d'), is: ['warning node-not-ready Node w1'] },
  'a CSV with empty cells': { text: table('NAME|DISPLAY|VERSION|REPLACES|PHASE', 'clusterserviceversion.operators.coreos.com/cache.v2||||Pending'), is: ['warning csv-stuck ClusterServiceVersion cache.v2'] },
  'the conditions of a node, with no head': {
    text: '  Ready   Unknown   Mon, 04 May 2026 08:00:00 +0000   Mon, 04 May 2026 08:01:00 +0000   NodeStatusUnknown   Kubelet stopped posting node status.\n',
    is: ['warning node-lease-stale Node unnamed'],
  },
  'a node with its kubelet’s log': {
    text: `${nodes('w1|NotReady|<none>|90d')}$ journalctl -u kubelet\nE0504 09:59:00.000000       1 kubelet.go:9] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"\n`,
    is: ['critical node-not-ready Node w1'], says: ['cni plugin not initialized'],
  },
  'a degraded pool': { text: pools('False|True|True|3|2|1|1'), is: ['warning machineconfigpool-degraded MachineConfigPool worker'] },
  'an operator that is degraded early in an update': { text: version('True|True|8m|Working towards 4.19.4: 90 of 900 done (10% complete)') + operators('etcd|4.19.2|True|True|True|90d|EtcdMembersDegraded: 2 of 3 members are available'), is: 'healthy' },
  'an operator that stops an update': { text: version('True|True|3h|Unable to apply 4.19.4: wait has exceeded 40 minutes for these operators: dns') + operators('dns|4.19.2|True|True|True|90d|DNS default is degraded', 'etcd|4.19.4|True|False|False|90d'), is: ['warning clusteroperator-degraded ClusterOperator dns'] },
  'operators in the layout without messages': { text: table('NAME|VERSION|AVAILABLE|PROGRESSING|DEGRADED|SINCE', 'authentication||False|Unknown|True|2h', 'console|4.6.1|False|True|False|2h', 'ingress||False|True|True|2h'), is: ['critical clusteroperator-unavailable ClusterOperator ingress'] },
  'requests that wait': { text: requests(`csr-b2x4k|40m|${SERVING}|Pending`, `csr-q8w7z|9m|${SERVING}|Pending`), is: ['warning csr-pending CertificateSigningRequest csr-q8w7z'] },
  'a request that a later one made needless': { text: requests(`csr-b2x4k|40m|${SERVING}|Pending`, `csr-q8w7z|9m|${SERVING}|Approved,Issued`), is: 'healthy' },
  'a request that is no longer repeated': { text: requests(`csr-b2x4k|5h|${SERVING}|Pending`), is: 'unknown', says: ['got no certificate'] },
  'a CSV and its copies': { text: `$ oc get csv -A\n${table('NAMESPACE|NAME|DISPLAY|VERSION|REPLACES|PHASE', ...['default', 'cache-system', 'shop'].map(each => `${each}|cache.v1.2.0|The Cache Operator|1.2.0|cache.v1.1.0|Failed`))}`, is: ['critical csv-failed ClusterServiceVersion cache.v1.2.0'], says: ['cache-system/'] },
  'a Subscription’s row, which shows no state': { text: `$ oc get sub -n cache\n${table('NAME|PACKAGE|SOURCE|CHANNEL', 'cache|cache|community|stable')}`, is: 'unknown', says: ['`kubectl describe subscription cache -n cache`'] },
  'an APIService and its pod': {
    text: `$ kubectl get apiservices\n${table('NAME|SERVICE|AVAILABLE|AGE', 'v1.apps|Local|True|9d', 'v1beta1.metrics.k8s.io|kube-system/metrics-server|False (MissingEndpoints)|9d')}${pods('kube-system|metrics-server-5d78c9869d-q8w7z|0/1|Running|0|9d')}`,
    is: ['critical pod-not-ready Pod metrics-server-5d78c9869d-q8w7z'], says: ['v1beta1.metrics.k8s.io'],
  },
  'all of a namespace': {
    text: `$ kubectl get all -n shop\n${table('NAME|READY|STATUS|RESTARTS|AGE', 'pod/web-5d78c9869d-q8w7z|0/1|CreateContainerConfigError|0|1h')}\n${table('NAME|TYPE|CLUSTER-IP|EXTERNAL-IP|PORT(S)|AGE', 'service/web|ClusterIP|10.96.0.9|<none>|80/TCP|1h')}\n${table('NAME|READY|UP-TO-DATE|AVAILABLE|AGE', 'deployment.apps/web|0/1|1|0|1h')}\n${table('NAME|DESIRED|CURRENT|READY|AGE', 'replicaset.apps/web-5d78c9869d|1|1|0|1h')}`,
    is: ['warning pod-not-ready Pod web-5d78c9869d-q8w7z'], says: ['Deployment shop/web has 0 of 1'],
  },
  'a DaemonSet that is short': { text: table('NAME|DESIRED|CURRENT|READY|UP-TO-DATE|AVAILABLE|NODE SELECTOR|AGE', 'agent|3|3|1|3|1|<none>|9d'), is: ['warning pasted-trouble DaemonSet agent'], says: ['1 of 3'] },
  'a Service without endpoints': { text: `$ kubectl get ep -n guard\n${table('NAME|ENDPOINTS|AGE', 'api|10.0.0.1:80,10.0.0.2:80,10.0.0.3:80 + 2 more...|9d', 'hook|<none>|9d')}`, is: ['warning pasted-trouble Service hook'] },
  'a namespace in Terminating': { text: table('NAME|STATUS|AGE', 'default|Active|9d', 'shop|Terminating|9d'), is: ['warning pasted-trouble Namespace shop'] },
  'a custom resource that is not ready': { text: `$ kubectl get widgets -n shop\n${table('NAME|READY|STATUS|AGE', 'one|True|Applied|9d', 'two|False|the source is gone|9d')}`, is: ['warning pasted-trouble Widget two'], says: ['the source is gone'], aligned: true },
  'a custom resource in a state of its own': { text: `${WELL}$ kubectl get widgets\n${table('NAME|PHASE|AGE', 'one|Wobbly|9d')}`, is: 'unknown', says: ['Widget one'] },
  'a row that was cut': { text: `${WELL}kube-system   kube-proxy-x7k2p   0/1   Crash\n`.replace(/ +/g, ' '), is: 'unknown', says: ['Line 4'] },
  'a failure that nothing explains': { text: `${WELL}$ ./install.sh\nstep 3 failed\n`, is: 'unknown', says: ['step 3 failed'] },
  'prose that speaks of errors': { text: `Is this failing? I cannot tell.\n\n\`\`\`\n${WELL}\`\`\`\n\nAny error here?\n`, is: 'healthy' },
  'an answer that something is not there': { text: `${WELL}$ kubectl get pod x\nError from server (NotFound): pods "x" not found\n`, is: 'healthy' },
  'a described pod that runs out of memory': { text: describedPod(OUT_OF_MEMORY, 'False', 'Events:  <none>\n'), is: ['warning pod-crashing Pod dns-7c9d5b8f4d-k2m4x'], says: ['Container server', '170Mi'] },
  'a described pod whose warnings are past': {
    text: describedPod('    State:          Running\n      Started:      Mon, 04 May 2026 09:10:00 +0000', 'True', events('Warning|Unhealthy|49m (x9 over 50m)|kubelet|Readiness probe failed: 503')), is: 'healthy',
  },
  'a piece of a described pod': { text: `${OUT_OF_MEMORY}\n    Ready:          False\n    Restart Count:  12\n`, is: ['warning pod-crashing Pod unnamed'], says: ['OOMKilled'] },
  'a pod that no node takes': {
    text: `Name:  db-0\nNamespace:  shop\nNode:  <none>\nStatus:  Pending\nConditions:\n  Type           Status\n  PodScheduled   False\n${events('Warning|FailedScheduling|20s (x3 over 1m)|default-scheduler|0/3 nodes are available: 3 Insufficient cpu.')}`,
    is: ['warning pod-unschedulable Pod db-0'], says: ['Insufficient cpu'],
  },
  'a pod with its log': {
    text: `${pods(`${DNS}|0/1|CrashLoopBackOff|9|1h`)}$ kubectl -n kube-system logs coredns-6f6b679f8f-b2x4k\nF0504 09:59:00.000000       1 main.go:9] the zone file has no origin\n`,
    is: ['warning pod-crashing Pod coredns-6f6b679f8f-b2x4k'], says: ['the zone file has no origin'],
  },
  'a webhook’s error and its pod': {
    text: `$ helm install a ./a\nError: INSTALLATION FAILED: Internal error occurred: failed calling webhook "check.example.com": failed to call webhook: Post "https://guard-webhook.guard.svc:443/v?timeout=10s": dial tcp 10.96.0.9:443: connect: connection refused\n${pods('guard|guard-5d78c9869d-q8w7z|0/1|ImagePullBackOff|0|1h')}`,
    is: ['critical pod-image-pull Pod guard-5d78c9869d-q8w7z'], says: ['check.example.com'],
  },
  'warnings that a start ended': {
    text: listedEvents('9m|Warning|FailedScheduling|pod/db-0|0/1 nodes are available', '8m|Normal|Scheduled|pod/db-0|Successfully assigned shop/db-0 to w1', '8m|Warning|FailedMount|pod/db-0|timed out', '7m|Normal|Started|pod/db-0|Started container db'), is: 'healthy',
  },
  'a warning that stands': { text: listedEvents('8m|Normal|Scheduled|pod/db-0|Successfully assigned shop/db-0 to w1', '1m|Warning|FailedMount|pod/db-0|secret "tls" not found'), is: ['warning pasted-trouble Pod db-0'], says: ['"tls" not found'] },
  'the Events of one of a workload’s pods': {
    text: `${pods(`${DNS}|0/1|Running|0|3h`, 'kube-system|coredns-6f6b679f8f-q8w7z|0/1|Running|0|2h')}\nIts events:\n\`\`\`\n${events('Warning|Unhealthy|9s (x90 over 2h)|kubelet, w1|Readiness probe failed: port 81 refuses')}\`\`\`\n`,
    is: ['warning pod-not-ready Deployment coredns'], says: ['port 81'],
  },
  'a claim that holds up its pod': {
    text: `${pods('shop|db-0|0/1|Pending|0|1h')}$ kubectl get pvc -n shop\n${table('NAME|STATUS|VOLUME|CAPACITY|ACCESS MODES|STORAGECLASS|AGE', 'data-db-0|Pending||||fast|1h', 'logs|Bound|pvc-0a1b|1Gi|RWO|slow|9d')}`,
    is: ['warning pasted-trouble PersistentVolumeClaim data-db-0'], says: ['db-0 is stuck in Pending'],
  },
  'a claim that waits for a pod': {
    text: `Name:  data\nNamespace:  shop\nStorageClass:  fast\nStatus:  Pending\nUsed By:  <none>\n${events('Normal|WaitForFirstConsumer|5s (x90 over 20m)|persistentvolume-controller|waiting for first consumer')}`, is: 'healthy',
  },
  'a command within a sentence': {
    text: 'I ran kubectl get apiservice v1.a.example.com -o yaml, and got\nstatus:\n  conditions:\n  - reason: FailedDiscoveryCheck\n    status: "False"\n    type: Available\n',
    is: ['critical apiservice-unavailable APIService v1.a.example.com'], aligned: true,
  },
  'a described catalog': {
    text: 'Name:         community\nNamespace:    olm\nAPI Version:  operators.coreos.com/v1alpha1\nKind:         CatalogSource\nSpec:\n  Image:  example.com/index:1\nStatus:\n  Connection State:\n    Address:              community.olm.svc:50051\n    Last Connect:         2026-05-04T09:00:00Z\n    Last Observed State:  TRANSIENT_FAILURE\nEvents:                   <none>\n',
    is: ['warning catalogsource-unreachable CatalogSource community'], aligned: true,
  },
  'a described operator whose message has several lines': {
    text: '$ oc describe co dns\nName:         dns\nNamespace:\nAPI Version:  config.openshift.io/v1\nKind:         ClusterOperator\nStatus:\n  Conditions:\n    Last Transition Time:  2026-05-04T08:00:00Z\n    Message:               FirstDegraded: one\nSecondDegraded: two\n    Reason:                Both\n    Status:                True\n    Type:                  Degraded\n    Last Transition Time:  2026-05-01T08:00:00Z\n    Status:                True\n    Type:                  Available\nEvents:  <none>\n',
    is: ['warning clusteroperator-degraded ClusterOperator dns'], says: ['one SecondDegraded: two'], aligned: true,
  },
  'the status of a catalog': { text: 'status:\n  connectionState:\n    address: community.olm.svc:50051\n    lastObservedState: TRANSIENT_FAILURE\n', is: ['warning catalogsource-unreachable CatalogSource community'], aligned: true },
  'YAML with lines left out': {
    text: '$ kubectl get apiservice v1.a.example.com -o yaml\napiVersion: apiregistration.k8s.io/v1\nkind: APIService\n[...]\nstatus:\n  conditions:\n  - message: bad status from the backend\n    reason: FailedDiscoveryCheck\n    status: "False"\n    type: Available\n',
    is: ['critical apiservice-unavailable APIService v1.a.example.com'], aligned: true,
  },
  'a table before JSON': { text: `${table('NAME|STATUS|ROLES|AGE|VERSION', 'w1|NotReady|<none>|9d|v1.33.2')}{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"a","uid":"1"},"status":{"phase":"Active"}}\n`, is: ['warning node-not-ready Node w1'] },
  'a piece of the API server’s checks': { text: '[+]ping ok\n[+]poststarthook/start-informers ok\nreadyz check passed\n', is: 'healthy' },
  'a failing check of the API server': { text: "$ kubectl get --raw '/readyz?verbose'\n[+]ping ok\n[-]etcd failed: reason withheld\nreadyz check failed\n", is: ['critical apiserver-not-ready Component etcd'] },
  'an API server that refuses': { text: '$ kubectl get nodes\nThe connection to the server 10.0.0.1:6443 was refused - did you specify the right host or port?\n', is: ['warning pasted-trouble Component kube-apiserver'] },
  'kubectl without a kubeconfig': { text: '$ kubectl get nodes\nThe connection to the server localhost:8080 was refused - did you specify the right host or port?\n', is: 'unknown' },
  'component statuses alone': { text: table('NAME|STATUS|MESSAGE|ERROR', 'scheduler|Unhealthy|Get "http://127.0.0.1:10251/healthz": dial tcp 127.0.0.1:10251: connect: connection refused'), is: 'unknown', says: ['closed on healthy clusters'] },
  'a condition as jq prints it': {
    text: `${pools('False|True|True|3|2|2|1')}$ oc get mcp worker -o json | jq '.status.conditions[1]'\n{\n  "message": "the lid is stuck",\n  "status": "True",\n  "type": "NodeDegraded"\n}\n`,
    is: ['warning machineconfigpool-degraded MachineConfigPool worker'], says: ['the lid is stuck'], aligned: true,
  },
  'a row that is explained by what its object made': {
    text: `$ kubectl get certificate\n${table('NAME|READY|SECRET|AGE', 'web|False|web|2h')}$ kubectl get challenges -o wide\n${table('NAME|STATE|DOMAIN|REASON|AGE', 'web-1-2-3|pending|a.test|the solver is silent|2h')}`,
    is: ['warning pasted-trouble Challenge web-1-2-3'], says: ['the solver is silent'], aligned: true,
  },
  'evicted pods, and a warning on their node': {
    text: pods('shop|a|0/1|Evicted|0|20m') + listedEvents('2m|Warning|EvictionThresholdMet|node/w1|Attempting to reclaim memory'),
    is: ['warning pasted-trouble Node w1'], says: ['reclaim memory'],
  },
  'an error that is about no object': {
    text: `${nodes('w1|NotReady|<none>|9d')}$ ./mend.sh\nthe valve failed to open\n`,
    is: ['warning node-not-ready Node w1'], says: ['the valve failed to open'], aligned: true,
  },
  'a claim whose provisioner fails': {
    text: `$ kubectl get pvc -n shop\n${table('NAME|STATUS|VOLUME|CAPACITY|ACCESS MODES|STORAGECLASS|AGE', 'data|Pending||||fast|1h')}${listedEvents('1m|Warning|ProvisioningFailed|persistentvolumeclaim/data|the pool is dry')}`,
    is: ['warning claim-pending PersistentVolumeClaim data'], says: ['the pool is dry'],
  },
  'an update as oc adm upgrade tells it': { text: '$ oc adm upgrade\ninfo: An upgrade is in progress. Unable to apply 4.19.3: the cluster operator dns is degraded\n', is: ['warning clusterversion-failing ClusterVersion version'] },
  'an etcd member that never started': { text: '$ etcdctl member list\n8e9e05c52164694d, started, a, https://a:2380, https://a:2379, false\n91bc3c398fb3c146, unstarted, , https://b:2380, , false\n', is: ['warning pasted-trouble Component etcd'], says: ['https://b:2380'] },
  'pods of one namespace in the same state': {
    text: pods('kube-system|a|0/1|ImagePullBackOff|0|2h', 'kube-system|b|0/1|ImagePullBackOff|0|1h'),
    is: ['warning pod-image-pull Pod a'], says: ['So it is with b'],
  },
  'a network agent that misses the node that is down': {
    text: nodes('w1|Ready|<none>|9d', 'w2|NotReady|<none>|9d') + pods('kube-system|calico-node-b2x4k|0/1|Running|0|9d'),
    is: ['warning node-not-ready Node w2'],
  },
  'a ready pod that restarts many times a day': { text: pods('kube-system|a|1/1|Running|120 (25m ago)|9d'), is: ['warning pasted-trouble Pod a'] },
  'the status of an operator that has been installing for minutes': {
    text: '$ kubectl get csv a.v1 -o yaml | tail -5\nstatus:\n  lastTransitionTime: "2026-05-04T09:56:00Z"\n  message: no lid\n  phase: Installing\n  reason: InstallWaiting\n',
    is: ['warning csv-stuck ClusterServiceVersion a.v1'], aligned: true,
  },
  'etcd without a quorum': {
    text: '+---+\n|    ENDPOINT    | HEALTH |  TOOK  | ERROR |\n+---+\n| https://a:2379 |  true | 9ms |  |\n| https://b:2379 | false |  5s | context deadline exceeded |\n| https://c:2379 | false |  5s | context deadline exceeded |\n+---+\n',
    is: ['critical etcd-member-unhealthy Component etcd'], says: ['2 of 3', 'no quorum'],
  },
  'etcd’s status': { text: 'https://a:2379, 8e9e05c52164694d, 3.5.9, 25 MB, true, false, 4, 900, 900, \nhttps://b:2379, 91bc3c398fb3c146, 3.5.9, 25 MB, false, false, 4, 900, 900, \n', is: 'healthy' },
  'etcd’s status with an alarm': {
    text: '| ENDPOINT | ID | VERSION | DB SIZE | IS LEADER | IS LEARNER | RAFT TERM | RAFT INDEX | RAFT APPLIED INDEX | ERRORS |\n| https://a:2379 | 8e9e05c52164694d | 3.5.9 | 2.1 GB | true | false | 4 | 900 | 900 | memberID:1027 |\n|  |  |  |  |  |  |  |  |  | alarm:NOSPACE |\n',
    is: ['critical etcd-member-unhealthy Component etcd'], says: ['NOSPACE'],
  },
};

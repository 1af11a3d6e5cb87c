import { ref } from '../../core/refs';
import { Pod } from '../../model/kinds/workloads';
import { OWN_NODE } from '../../model/logs/logObjects';
import { CUT_OFF } from '../../model/logs/LogRule';
import { logRules } from '../../model/logs/logRules';

const REGISTERED = ['uccessfully registered node'];
const READY = [
  'it just became ready',
  'event="NodeReady"',
  'Recording NodeReady',
];

/** The kubelet, the container runtime, and the machine under them. */
// prettier-ignore
export const nodeLogRules = logRules('nodes', {
  rank: 113,
  blames: OWN_NODE,
  runbook: 'log-node-failing',
  rules: [
    {
      id: 'log-node-disk-failing',
      says: ['no space left on device', 'read-only file system', 'input/output error'],
      pattern: /\/var\/(?:lib\/(?:kubelet|containerd|containers|docker|rancher)|log\/pods)\/\S{0,400} (?:no space left|read-only file|input\/output)/,
      unless: /inotify|\/volumes\/kubernetes\.io~(?:csi|nfs)|\/plugins\/|runc |OCI runtime/,
      severity: 'critical',
      title: 'The disk of {node} is full or takes no writes',
      means: 'Images cannot be pulled there, and containers cannot start.',
    },
    {
      id: 'log-node-limit-reached',
      says: ['inotify_add_watch', 'inotify_init', 'too many open files', 'failed to create new OS thread', 'pthread_create failed', 'nf_conntrack: table full'],
      pattern: /no space left on device|too many open files|new OS thread|pthread_create|table full/,
      title: 'A kernel limit is used up on {node}',
      means: 'The limit is on inotify watches or instances, open files, threads or tracked connections; “no space left” from inotify is not about the disk.',
    },
    {
      id: 'log-kubelet-swap-on',
      says: ['with swap on is not supported'],
      severity: 'critical',
      endedBy: REGISTERED,
      explains: CUT_OFF,
      title: 'The kubelet of {node} does not start: swap is on',
      means: 'It exits until swap is turned off, or failSwapOn is false.',
    },
    {
      id: 'log-cgroup-mismatch',
      says: ['is different from docker cgroup driver', 'expected cgroupsPath to be of format', 'not run on a host using cgroup v1', 'Following Cgroup subsystem not mounted', 'ailed to find memory cgroup'],
      severity: 'critical',
      explains: CUT_OFF,
      title: 'The cgroup set-up of {node} does not suit its kubelet',
      means: 'The kubelet, the container runtime and the kernel must agree on the cgroup driver, version and controllers. No pod starts there until they do.',
    },
    {
      id: 'log-runtime-without-cri',
      says: ['unknown service runtime.v1'],
      severity: 'critical',
      endedBy: REGISTERED,
      explains: CUT_OFF,
      title: "The container runtime of {node} does not serve the kubelet's CRI",
      means: "containerd's cri plugin is disabled or failed to load, or the runtime is too old for this kubelet.",
    },
    {
      id: 'log-runtime-down',
      says: ['containerd.sock', 'crio.sock', 'dockershim.sock', 'cri-dockerd.sock', 'docker.sock', 'ontainer runtime is down'],
      pattern: /\.sock: connect: |Cannot connect to the Docker daemon|runtime is down/,
      severity: 'critical',
      ifLasting: true,
      endedBy: [...READY, 'Container runtime initialized', 'containerd successfully booted'],
      explains: CUT_OFF,
      title: 'The container runtime of {node} is down',
      means: 'Without it the kubelet can neither start nor stop containers, and the node is NotReady.',
      next: 'journalctl -u containerd -u crio -u docker -n 100',
    },
    {
      id: 'log-kubelet-not-starting',
      says: ['ailed to run Kubelet', 'ailed to run kubelet', 'ailed to load kubelet config file', 'ailed to load Kubelet config file', 'Failed to start ContainerManager', 'Failed to start cAdvisor', 'ailed to parse kubelet flag', 'ailed to validate kubelet', 'unable to load client CA file'],
      severity: 'critical',
      endedBy: REGISTERED,
      after: ['log-kubelet-certificate-expired', 'log-csr-unsigned', 'log-certificate-invalid', 'log-api-unauthorized', 'log-forbidden'],
      explains: CUT_OFF,
      title: 'The kubelet of {node} exits as it starts',
      means: 'It does so at every restart until that is mended, and the node is NotReady or never joins.',
    },
    {
      id: 'log-sandbox-image-missing',
      says: ['failed to get sandbox image', 'failed pulling image'],
      pattern: /sandbox/,
      severity: 'critical',
      explains: CUT_OFF,
      title: 'The sandbox image cannot be pulled on {node}',
      means: "Every pod needs the runtime's pause image, so none starts there, static pods included.",
    },
    {
      id: 'log-pleg-unhealthy',
      says: ['PLEG is not healthy: pleg was last seen'],
      severity: 'critical',
      endedBy: READY,
      title: 'The container runtime of {node} does not answer the kubelet (PLEG)',
      means: 'Listing containers takes minutes, for a hung container or mount or an overloaded machine, and the node is NotReady.',
      next: 'journalctl -u containerd -u crio -u docker -n 100',
    },
    {
      id: 'log-node-out-of-memory',
      says: ['System OOM encountered', 'Out of memory: Kill'],
      unless: /Memory cgroup/,
      runbook: 'node-pressure',
      title: 'The kernel of {node} kills processes for lack of memory',
      means: 'The whole machine ran out before the kubelet could evict a pod.',
    },
    {
      id: 'log-image-gc-failing',
      says: ['garbage collect required amount of images', 'Image garbage collection failed multiple times'],
      unless: /invalid capacity 0/,
      runbook: 'node-pressure',
      after: ['log-node-evicting'],
      title: 'The image disk of {node} is filling, and nothing can be freed',
      means: 'Removing unused images does not make enough room. Next, the kubelet evicts pods.',
    },
    {
      id: 'log-registry-failing',
      says: ['PullImage', 'ailed to pull image', 'ailed to pull and unpack image'],
      pattern: /x509: |toomanyrequests|429 Too Many|i\/o timeout|connection refused|no such host|handshake timeout|HTTP response to HTTPS client|network is unreachable|50[23] [BS]/,
      ifLasting: true,
      title: 'Images cannot be pulled on {node}: the registry fails',
      means: 'It is out of reach, not trusted, or limits the rate. Pods whose image is not on the node wait.',
    },
    {
      id: 'log-runtime-cannot-start-containers',
      says: ['failed to create shim', 'OCI runtime create failed', 'failed to reserve sandbox name', 'failed to reserve container name', 'error reserving pod name', 'error reserving ctr name', 'failed to get sandbox runtime'],
      unless: /exec: |error mounting|container init was OOM-killed/,
      ifLasting: true,
      title: 'The container runtime of {node} fails to create containers',
      means: 'A reserved name means that an earlier attempt still hangs, usually on a slow disk. Other errors are about runc, the kernel or a security profile.',
    },
  ],
});

/** What a kubelet says when something else is wrong. */
// prettier-ignore
export const nodeSymptomLogRules = logRules('nodes', {
  rank: 118,
  blames: OWN_NODE,
  runbook: 'log-node-failing',
  rules: [
    {
      id: 'log-node-unregistered',
      says: ['Error getting node', 'failed to get node info', 'Unable to get node info', 'Error getting the current node from lister', '] node "', 'err="node \\"'],
      pattern: /node "[^"]{1,253}" not found/,
      ifLasting: true,
      endedBy: REGISTERED,
      title: 'The kubelet of {node} does not find its Node',
      means: 'It has not registered: it does not reach the API server, is refused, or goes by another name.',
      next: 'journalctl -u kubelet -n 300 | grep -v "not found"',
    },
    {
      id: 'log-kubelet-unreachable',
      says: [':10250/metrics', ':10250/stats', ':10250/containerLogs', ':10250: connect', ':10250: i/o timeout'],
      pattern: /x509: |deadline exceeded|i\/o timeout|Timeout exceeded|connection refused|no route to host|no such host|40[13] [UF]/,
      ifLasting: true,
      after: ['log-kubelet-tls-failing', 'log-dns-failing'],
      title: 'Calls to the kubelet of {node} fail (port 10250)',
      means: 'The node is down, the port is blocked, or the caller does not trust its serving certificate or lacks the right. Metrics, logs and exec fail for that node.',
    },
    {
      id: 'log-platform-pod-failing',
      says: ['Error syncing pod'],
      pattern: /with (?:CrashLoopBackOff|ImagePullBackOff|ErrImagePull|CreateContainer\w*Error|RunContainerError)[^]{0,2000}\bpod"?[=:]"(?<namespace>(?:kube|openshift|calico)-[\w-]{1,60})\/(?<name>[\w.-]{1,253})"/,
      blames: ({ namespace, name }) => ref(Pod, name, namespace),
      ifLasting: true,
      runbook: 'log-errors',
      title: 'Platform pod {name} does not run',
      means: 'The kubelet keeps trying to start one of its containers.',
      next: 'kubectl -n NAMESPACE describe pod POD',
    },
  ],
});

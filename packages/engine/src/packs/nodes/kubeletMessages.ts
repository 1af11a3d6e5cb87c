import { LogRecord } from '../../core/LogRecord';
import { LogWriter } from '../../core/LogWriter';
import { fault, Message, progress } from '../../core/Message';
import { ref } from '../../core/refs';
import { Node } from '../../model/kinds/core';
import { OWN_NODE, SOME_CSR } from '../../model/logs/logObjects';
import { NODE_NAME, nodeFacts } from '../../model/logs/ownNode';

const HEARTBEAT =
  /failed to (?:ensure (?:node )?lease exists|update (?:node )?lease)|failed \d+ attempts to update (?:node )?lease|error updating node status|unable to (?:register node|update node status)/i;
const EXPIRED =
  /client certificate (?:has expired|(?:in \S{1,200} )?is expired)|current certificate is expired|no valid client certificate is found/i;
const UNSIGNED =
  /certificate (?:request )?was not signed|no serving certificate available|certificate signing request (?:is denied|failed)|failed while requesting a signed certificate/i;
const ISSUED =
  /certificate rotation detected|certificate expiration is|certificate rotation deadline determined|certificate signing request (?:\S{1,253} )?is issued/i;
/** How a client finds a kubelet that has no certificate to present. */
const NO_HANDSHAKE =
  /https:\/\/([\w.:[\]-]{1,253}):10250\/(?:metrics|stats|pods|healthz|containerLogs|exec|attach|portForward)\S{0,1000} remote error: tls: internal error/;

function factsOf(record: LogRecord): Record<string, string | undefined> {
  return { message: record.message, ...nodeFacts(record) };
}

function purposeOf({ text }: LogRecord): string | undefined {
  if (/serving/i.test(text)) return 'serving';
  return /apiserver-client|client conn/.test(text) ? 'client' : undefined;
}

/** A node's heartbeat, and client-go's certificate manager. */
export const kubeletMessages: Message = {
  rank: 30,
  triggers: [
    'lease exists',
    'update lease',
    'update node lease',
    'node status',
    'register node',
    'registered node',
    'previously registered',
    'client certificate',
    'certificate is expired',
    'was not signed',
    'tls: internal error',
    'no serving certificate',
    'ertificate signing request',
    'a signed certificate',
    'ertificate rotation',
    'ertificate expiration is',
    'must evict pod(s)',
  ],
  lastResort: true,
  read(record) {
    const { text } = record;
    if (/successfully registered node|was previously registered/i.test(text))
      return progress('node-registered', OWN_NODE, factsOf(record));
    if (record.has('must evict pod(s)'))
      return fault('log-node-evicting', OWN_NODE, {
        ...factsOf(record),
        detail:
          record.field('resourceName') ??
          record.capture(/to reclaim ([\w.-]+)/),
      });
    const address = record.capture(NO_HANDSHAKE);
    if (address) {
      const node = record.capture(NODE_NAME) ?? address;
      return fault('log-kubelet-tls-failing', ref(Node, node), {
        detail: node,
      });
    }
    if (ISSUED.test(text)) {
      const name = purposeOf(record) ?? SOME_CSR.name;
      return progress('certificate-issued', { ...SOME_CSR, name });
    }
    const expired = EXPIRED.test(text);
    if (expired && purposeOf(record) !== 'serving')
      return fault(
        'log-kubelet-certificate-expired',
        OWN_NODE,
        factsOf(record),
      );
    // A request that never reached the API server is a matter of the connection.
    if ((expired || UNSIGNED.test(text)) && !record.has('dial tcp')) {
      const facts = {
        ...factsOf(record),
        purpose: purposeOf(record),
        csr: record.capture(/\b(csr-[a-z0-9]{5})\b/),
        certain: expired || record.has('no serving') ? undefined : 'yes',
      };
      return fault('log-csr-unsigned', SOME_CSR, facts);
    }
    if (!HEARTBEAT.test(text)) return undefined;
    // The API server keeps a lease of its own with the kubelet's code.
    if (/"kube-system"|kube-system\/leases|apiserver-[a-z0-9]{20}/.test(text))
      return [];
    return record.harmless
      ? []
      : fault('log-node-heartbeat-failing', OWN_NODE, factsOf(record));
  },
};

// prettier-ignore
export const kubeletLog: LogWriter = {
  phrases: [' kubelet.go:', 'kubelet_node_status', 'pod_workers.go', 'SyncLoop', 'Observed pod startup', 'available for the kubelet'],
  startUp: ['Kubelet version'],
  routine: ['SyncLoop', 'Started kubelet', 'operationExecutor.', 'Observed pod startup duration', 'RemoveStaleState', 'Cleaned up orphaned pod', 'RunPodSandbox for', 'StartContainer for', 'shim disconnected', 'containerd successfully booted'],
  noise: [
    /RemoveStaleState|code = NotFound desc = .{0,80}container|Nameserver limits (?:were )?exceeded/,
    // Statistics of containers that have just gone
    /Failed to get system container stats|Failed to process watch event|Partial failure issuing cadvisor|Unable to fetch (?:pod|container) log stats|Failed to create existing container|failed to handle multiple devices|DeleteContainer returned error|an error occurred when try to find (?:container|sandbox)/,
    // Optional parts of containerd
    /skip (?:loading )?plugin|failed to load plugin io\.containerd\.snapshotter|could not use snapshotter|failed to initialize a tracing processor|failed to load cni during init/,
    // A probe's first result, and the echo of its failures
    /SyncLoop \(probe\)/,
    // A node without static pods
    /Unable to read config path.{0,200}does not exist, ignoring/,
    // At start-up
    /invalid capacity 0 on image filesystem|garbage collection failed once|may not have completed yet|has yet to be successful/,
  ],
};

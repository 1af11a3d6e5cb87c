import { LogWriter } from '../../core/LogWriter';
import { component } from '../../model/logs/logObjects';
import { logRules } from '../../model/logs/logRules';

const AGENT_PODS =
  'kubectl get pods -A -o wide --field-selector spec.nodeName=NODE';

/** The network plugins and kube-proxy, in their own logs and as the kubelet passes their errors on. */
// prettier-ignore
export const networkLogRules = logRules('network', {
  rank: 114,
  blames: component('pod-network'),
  runbook: 'log-pod-network-failing',
  rules: [
    {
      id: 'log-pod-cidrs-exhausted',
      says: ['CIDR allocation failed', 'CIDRNotAvailable', 'no remaining CIDRs left'],
      title: "The cluster's pod range has no CIDR left for a node",
      means: "Each node takes a block of the controller manager's --cluster-cidr. A node without one runs no pods.",
    },
    {
      id: 'log-pod-cidr-missing',
      says: ['pod cidr not assigned', "doesn't contain", 'does not contain'],
      pattern: /pod cidr not assigned|subnet .{0,100}contain .{0,60}PodCIDR/,
      blames: component('flannel'),
      severity: 'critical',
      endedBy: ['Wrote subnet file'],
      title: 'Flannel cannot start: {node} has no pod CIDR in its network',
      means: "The controller manager must give nodes a spec.podCIDR (kubeadm's --pod-network-cidr) inside Flannel's Network. No pod gets an address there meanwhile.",
    },
    {
      id: 'log-pod-cidr-awaited',
      says: ['PodCIDR not available', 'pod CIDR not present in node'],
      blames: component('cilium'),
      ifLasting: true,
      endedBy: ['Daemon initialization completed', 'Received own node information'],
      title: 'Cilium waits for a pod CIDR for {node}',
      means: "Cilium's operator is not running, its pool is used up, or the controller manager assigns none. The agent does not start meanwhile.",
    },
    {
      id: 'log-network-kernel-support',
      says: ['Failed to check br_netfilter', 'bridge-nf-call-iptables: no such file', "can't initialize iptables table", 'nf_conntrack_max: permission denied', "Can't use the IPVS proxier", "can't use the IPVS proxier", 'iptables is not available on this host'],
      unless: /ip6tables/,
      severity: 'critical',
      title: 'The kernel of {node} lacks what the pod network needs',
      means: 'A module is not loaded, or a sysctl cannot be set. Pod or Service traffic does not flow there.',
    },
    {
      id: 'log-node-address-wrong',
      says: ['is already using the IPv', 'Unable to auto-detect an IPv4', "Couldn't autodetect an IPv4", 'Failed to find any valid interface to use', 'Unable to find default route', 'unable to determine direct routing device'],
      severity: 'critical',
      title: 'The network plugin finds no address of its own on {node}',
      means: 'It picks no interface, or one whose address another node has too. Name the interface in its settings, or remove the stale node.',
    },
    {
      id: 'log-cni-cloud-denied',
      says: ['UnauthorizedOperation', 'AccessDenied', 'NoCredentialProviders'],
      pattern: /ipamd|awsutils|aws-k8s-agent|NetworkInterface|PrivateIpAddresses/,
      blames: component('aws-cni'),
      severity: 'critical',
      title: "The cloud refuses the network plugin's calls",
      means: 'Its IAM role lacks the CNI policy, or it gets no credentials, so it cannot attach addresses for pods.',
    },
    {
      id: 'log-subnet-exhausted',
      says: ['InsufficientFreeAddressesInSubnet', 'InsufficientCidrBlocks', 'SubnetIsFull'],
      title: "The nodes' subnet has no addresses left for pods",
      means: 'New pods stay in ContainerCreating until addresses are freed, or a subnet is added.',
    },
    {
      id: 'log-pod-addresses-exhausted',
      says: ['no IP addresses available in range set', 'failed to assign an IP address to container', 'no available IP addresses', 'no available IP/Prefix addresses', 'postIpamFailure', 'No IPs available in pools', 'IPAM allocated only', 'No more free affine blocks', 'all CIDR ranges are exhausted'],
      ifLasting: true,
      title: 'The network plugin has no address to give pods on {node}',
      means: "The node's range or the subnet is used up, or addresses of deleted pods have leaked. New pods stay in ContainerCreating.",
    },
    {
      id: 'log-cni-bridge-stale',
      says: ['already has an IP address different from'],
      title: 'A left-over bridge blocks the pod network on {node}',
      means: 'The bridge still has the address of an earlier pod CIDR, so no new pod can be attached to it.',
    },
    {
      id: 'log-cni-binary-missing',
      says: ['failed to find plugin', 'incompatible CNI versions'],
      pattern: /in path \[|CNI versions/,
      ifLasting: true,
      title: 'A CNI plugin is missing or too old on {node}',
      means: "The network configuration names a program that the runtime's CNI folder lacks, or a version that it does not speak. No pod gets a sandbox there.",
    },
    {
      id: 'log-cni-unauthorized',
      says: ['error getting ClusterInformation', 'Multus: '],
      pattern: /[Uu]nauthorized/,
      title: "The API server rejects the network plugin's token on {node}",
      means: "The kubeconfig that its agent wrote on the node has expired, or the node's clock is wrong. Pods can be neither started nor removed there.",
    },
    {
      id: 'log-bgp-down',
      says: ['BGP not established', 'BIRD is not ready'],
      blames: component('calico'),
      ifLasting: true,
      title: 'Calico has no BGP session from {node}',
      means: 'The peer is down, TCP port 179 is blocked, or Calico picked the wrong interface. Pods on those nodes cannot reach each other.',
    },
    {
      id: 'log-typha-unreachable',
      says: ['Failed to connect to Typha', 'Failed to connect to typha', "Didn't find any ready Typha", 'Typha discovery enabled but discovery failed'],
      blames: component('calico'),
      ifLasting: true,
      endedBy: ['Connected to Typha'],
      title: 'Calico cannot reach Typha from {node}',
      means: 'Typha is not running, or TCP port 5473 is blocked. Routes and policies are not updated there.',
    },
    {
      id: 'log-ovn-failing',
      says: ['timed out waiting for OVS port binding', 'failed to get pod annotation', 'no annotation found on node for subnet', 'database connection failed', 'failed to start node network controller', 'ailed to run ovnkube'],
      pattern: /OVS|ovn|ovs|OVN|openvswitch/,
      blames: component('ovn-kubernetes'),
      ifLasting: true,
      title: 'OVN does not wire up pods on {node}',
      means: 'Its controller or its databases are down or far behind, so new pods get no network.',
    },
    {
      id: 'log-proxy-rules-failing',
      says: ['Failed to execute iptables-restore', 'nftables sync failed', 'Failed to ensure chain', 'Failed to ensure that'],
      unless: /table (?:filter|nat) does not exist.{0,200}ip6|ip6tables.{0,100}[Tt]able does not exist/,
      blames: component('kube-proxy'),
      ifLasting: true,
      title: 'kube-proxy cannot write its rules on {node}',
      means: 'Its iptables or nftables does not suit the kernel, or another program holds the lock. Services there keep their old endpoints, or have none.',
    },
    {
      id: 'log-cni-agent-down',
      says: ['/run/flannel/subnet.env', '/var/lib/calico/nodename', 'unable to connect to Cilium', 'cilium.sock: connect', '127.0.0.1:50051: connect', '127.0.0.1:6784: connect', 'readinessindicatorfile', 'ovn-cni-server.sock: connect'],
      pattern: /no such file|connection refused|nable to connect|timed out/,
      ifLasting: true,
      title: "The network plugin's agent is not running on {node}",
      means: 'Pods get no sandbox there until it does.',
      next: AGENT_PODS,
    },
    {
      id: 'log-cni-not-ready',
      says: ['cni plugin not initialized', 'cni config uninitialized', 'o networks found in /etc/cni', 'o CNI configuration file in', 'NetworkPluginNotReady', 'no valid networks found in'],
      unless: /failed to load cni during init/,
      severity: 'critical',
      ifLasting: true,
      endedBy: ['it just became ready', 'event="NodeReady"', 'Recording NodeReady'],
      title: 'There is no CNI configuration on {node}',
      means: "No network plugin is installed, or its agent does not run there. The node stays NotReady, and only pods on the host's network start.",
      next: AGENT_PODS,
    },
    {
      id: 'log-cni-failing',
      says: ['failed to setup network for sandbox', 'failed to set up pod', 'failed to create pod network sandbox', 'failed to destroy network for sandbox', 'rror adding network'],
      ifLasting: true,
      title: 'The network plugin fails for pods on {node}',
      means: 'They stay in ContainerCreating or Terminating.',
      next: AGENT_PODS,
    },
  ],
});

// prettier-ignore
export const networkLog: LogWriter = {
  phrases: ['felix/summary.go', 'int_dataplane.go', 'subsys=daemon', 'vxlan_network.go', 'proxier.go', 'ipamd/ipamd.go'],
  routine: ['watch sync/resync', 'dataplane reconciliation loops', 'Calico node started', 'Daemon initialization completed', 'Successful endpoint creation', 'Wrote subnet file', 'Watching for new subnet leases', 'watching for new subnet leases', 'Using iptables Proxier', 'Using ipvs Proxier', 'Using nftables Proxier', 'SyncProxyRules complete', 'Successfully copied CNI plugin'],
  noise: [/No iptables support for family.{0,300}IPv6|Failed to read file \/lib\/modules|Failed to load kernel module with modprobe/],
};

/** The DaemonSets that give pods their network, by the names that their makers ship. */
export const NETWORK_PLUGIN =
  /^(kube-flannel(-ds)?(-\w+)?|calico-node|(rke2-)?canal|cilium|aws-node|weave-net|kube-router|ovnkube-node|sdn|antrea-agent|kindnet|kube-ovn-cni|azure-cns|(kube-)?multus(-ds)?(-\w+)?)-\w{5}$/;

/** A static pod is named for its node, which may end in anything. */
export const STATIC_POD =
  /^(etcd|(openshift-)?kube-(apiserver|scheduler|controller-manager|vip)|installer|revision-pruner)-/;

/** Pods that fail with those of an earlier entry. All other pods need every entry. */
export const FOUNDATIONS = [
  /^etcd-(?!operator|guard)/,
  /^kube-apiserver-(?!operator|guard)/,
  /^kube-proxy-/,
  NETWORK_PLUGIN,
];

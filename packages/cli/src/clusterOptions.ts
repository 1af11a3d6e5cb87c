/** The options of every command that reads a live cluster. */
export const CLUSTER_OPTIONS = {
  kubeconfig: { type: 'string' },
  context: { type: 'string' },
  metrics: { type: 'boolean' },
} as const;

export const POD_LOGS_OPTION = { 'pod-logs': { type: 'boolean' } } as const;

export const CLUSTER_HELP = `  --kubeconfig FILE  default: $KUBECONFIG, else ~/.kube/config
  --context NAME     default: the current context
  --no-metrics       do not read /metrics for failing webhooks and deprecated APIs`;

export const POD_LOGS_HELP = `  --pod-logs         also read the end of the log of a pod that an incident names`;

export interface ClusterSize {
  nodes: number;
  pods: number;
  /** Each holds a copy of every operator's CSV. */
  namespaces: number;
  operators: number;
}

export const TYPICAL_CLUSTER: ClusterSize = {
  nodes: 50,
  pods: 1500,
  namespaces: 100,
  operators: 30,
};

/** The most that Kubernetes supports. */
export const LARGE_CLUSTER: ClusterSize = {
  nodes: 5000,
  pods: 150_000,
  namespaces: 10_000,
  operators: 30,
};

export function scaled(size: ClusterSize, factor: number): ClusterSize {
  const times = (count: number) => Math.ceil(count * factor);
  return {
    nodes: times(size.nodes),
    pods: times(size.pods),
    namespaces: times(size.namespaces),
    operators: times(size.operators),
  };
}

import { Authority, nodeCertificateRequest } from '../../lab/Authority';
import { ClusterSize } from '../ClusterSize';
import { backends } from './backends';
import { leases } from './leases';
import { nodes } from './nodes';
import { operators } from './operators';
import { platform } from './platform';
import { Series } from './Series';
import { nodeName, times } from './values';
import { workloads } from './workloads';

const NODES_PER_CSR = 10;

/** A healthy OpenShift cluster. */
export async function contentsOf(
  size: ClusterSize,
  authority: Authority,
): Promise<Series[]> {
  const base64 = (pem: string) => Buffer.from(pem).toString('base64');
  const certificate = base64(authority.cert);
  const requests = await Promise.all(
    times(Math.ceil(size.nodes / NODES_PER_CSR), index =>
      nodeCertificateRequest(nodeName(index)),
    ),
  );
  return [
    ...nodes(size, { requests: requests.map(base64), certificate }),
    ...leases(size),
    ...workloads(size),
    ...operators(size),
    ...platform(),
    ...backends(certificate),
  ];
}

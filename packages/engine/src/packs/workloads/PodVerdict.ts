import { Finding } from '../../core/Finding';

/** What a check says of one pod. `fault` follows the pod's name: "is crash-looping". */
export interface PodVerdict extends Omit<
  Finding,
  'object' | 'severity' | 'title'
> {
  fault: string;
}

import { Pack } from '../../core/Pack';
import {
  DaemonSet,
  Deployment,
  Job,
  Pod,
  StatefulSet,
} from '../../model/kinds/workloads';
import { jobFailing } from './jobFailing';
import { needs } from './needs';
import { nodeAgentDown } from './nodeAgentDown';
import { podCrashing } from './podCrashing';
import { podImagePull } from './podImagePull';
import { podNotReady } from './podNotReady';
import { podsNotCreated } from './podsNotCreated';
import { podUnschedulable } from './podUnschedulable';
import { workloadDown } from './workloadDown';
import { printedPods } from './printedPods';
import { printedWorkloads } from './printedWorkloads';
import { workloadChanges } from './workloadChanges';

export const workloads: Pack = {
  id: 'workloads',
  title: 'Workloads',
  kinds: [Pod, Deployment, DaemonSet, StatefulSet, Job],
  checks: [
    podCrashing,
    podImagePull,
    podNotReady,
    podUnschedulable,
    podsNotCreated,
    jobFailing,
    workloadDown,
    nodeAgentDown,
  ],
  changes: workloadChanges,
  needs,
  printed: [printedPods, ...printedWorkloads],
};

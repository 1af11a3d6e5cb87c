import { Pack } from '../../core/Pack';
import {
  DaemonSet,
  Deployment,
  Pod,
  StatefulSet,
} from '../../model/kinds/workloads';
import { needs } from './needs';
import { podCrashing } from './podCrashing';
import { podImagePull } from './podImagePull';
import { podNotReady } from './podNotReady';
import { podsNotCreated } from './podsNotCreated';
import { podUnschedulable } from './podUnschedulable';

export const workloads: Pack = {
  id: 'workloads',
  title: 'Workloads',
  kinds: [Pod, Deployment, DaemonSet, StatefulSet],
  checks: [
    podCrashing,
    podImagePull,
    podNotReady,
    podUnschedulable,
    podsNotCreated,
  ],
  needs,
};

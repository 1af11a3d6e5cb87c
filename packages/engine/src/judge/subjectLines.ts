import type {
  Coverage,
  Subject,
  SubjectHealth,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { Kind } from '../core/Kind';
import { plural } from '../core/prose';
import { statusOf } from '../core/statusOf';
import { Diagnosis } from '../core/Verdict';
import { isInstalled } from '../model/installed';
import { isUnreadable } from './assessCoverage';

const SUBJECTS: Subject[] = [
  'operators',
  'certificates',
  'leases',
  'events',
  'apiServer',
  'nodes',
  'workloads',
  'dns',
  'network',
  'storage',
  'ingress',
  'certManager',
  'gitops',
  'secrets',
  'capacity',
  'addOns',
];

const UNREAD: Partial<Record<Coverage['state'], string>> = {
  forbidden: 'Not permitted to read',
  failed: 'Could not be read',
  'not-collected': 'Not collected',
};

function whyUnknown(
  state: ClusterView,
  kinds: readonly Kind[],
  hasLine: boolean,
): string | undefined {
  const states = kinds.map(kind => state.coverageOf(kind));
  const unreadable = states.find(each => isUnreadable({ state: each }));
  if (unreadable) return UNREAD[unreadable];
  if (
    kinds.some((kind, index) => kind.addOn && states[index] === 'not-collected')
  )
    return UNREAD['not-collected'];
  return hasLine ? UNREAD[states[0]] : undefined;
}

/**
 * The lines of a card: one for each subject that the cluster has a line for, and any other's when it is
 * not healthy, so that they account for the status. They name no object, so the summary permission may see them.
 */
export function subjectLines(
  state: ClusterView,
  open: readonly { diagnosis: Diagnosis; subjects: readonly Subject[] }[],
  ofFailedChecks: readonly Subject[],
): SubjectHealth[] {
  return SUBJECTS.flatMap(subject => {
    const kinds = state.registry.kinds.filter(
      kind =>
        kind.subject === subject && (!kind.addOn || state.isCovered(kind)),
    );
    const isAbsent =
      kinds.length > 0 &&
      kinds.every(kind => state.coverageOf(kind) === 'absent');
    const line = state.registry.packs
      .filter(pack => pack.cardLine?.subject === subject)
      .filter(pack => !isAbsent && isInstalled(state, pack))
      .map(pack => pack.cardLine?.text(state))
      .find(Boolean);
    const own = open
      .filter(each => each.subjects.includes(subject))
      .map(each => each.diagnosis)
      .filter(each => each.severity !== 'info');
    const unknown = ofFailedChecks.includes(subject)
      ? 'A check failed'
      : whyUnknown(state, kinds, line !== undefined);
    const status = statusOf(own, unknown !== undefined);
    const text = own.length
      ? plural(own.length, 'incident')
      : (unknown ?? line);
    return text ? [{ subject, status, text }] : [];
  });
}

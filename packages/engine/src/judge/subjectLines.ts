import type {
  Coverage,
  Subject,
  SubjectHealth,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { plural } from '../core/prose';
import { statusOf } from '../core/statusOf';
import { Diagnosis } from '../core/Verdict';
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
  subject: Subject,
  always: boolean,
): string | undefined {
  const states = state.registry.kinds
    .filter(kind => kind.subject === subject)
    .map(kind => state.coverageOf(kind));
  const unreadable = states.find(each => isUnreadable({ state: each }));
  if (unreadable) return UNREAD[unreadable];
  return always ? UNREAD[states[0]] : undefined;
}

/**
 * The lines of a card: four on every card, and a further subject's when it is not healthy,
 * so that they account for the status. They name no object, so the summary permission may see them.
 */
export function subjectLines(
  state: ClusterView,
  open: readonly { diagnosis: Diagnosis; subjects: readonly Subject[] }[],
  ofFailedChecks: readonly Subject[],
): SubjectHealth[] {
  return SUBJECTS.flatMap(subject => {
    const line = state.registry.packs.find(
      pack => pack.cardLine?.subject === subject,
    )?.cardLine;
    const own = open
      .filter(each => each.subjects.includes(subject))
      .map(each => each.diagnosis)
      .filter(each => each.severity !== 'info');
    const unknown = ofFailedChecks.includes(subject)
      ? 'A check failed'
      : whyUnknown(state, subject, line !== undefined);
    const status = statusOf(own, unknown !== undefined);
    const text = own.length
      ? plural(own.length, 'incident')
      : (unknown ?? line?.text(state));
    return text ? [{ subject, status, text }] : [];
  });
}

import type {
  Coverage,
  Severity,
  Subject,
  SubjectHealth,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { Kind } from '../core/Kind';
import { plural } from '../core/prose';
import { statusOf } from '../core/statusOf';
import { CertificateSigningRequest, Event, Lease } from '../model/kinds/core';
import { ClusterExtension, ClusterServiceVersion } from '../packs/olm/kinds';
import { ClusterOperator } from '../packs/openshift/kinds';
import { isUnreadable } from './assessCoverage';

/** An incident's severity, and the subjects of its findings. */
export interface SubjectAlarm {
  severity: Severity;
  subjects: readonly Subject[];
}

const SUBJECTS: Subject[] = [
  'operators',
  'certificates',
  'leases',
  'events',
  'apiServer',
  'nodes',
  'workloads',
];

/** What the lines that every card has say when all is well. */
const COUNTS: Partial<Record<Subject, (state: ClusterView) => string>> = {
  operators: state => {
    const kinds: Kind[] = [
      ClusterServiceVersion,
      ClusterExtension,
      ClusterOperator,
    ];
    const count = kinds.reduce(
      (sum, kind) => sum + state.known(kind).length,
      0,
    );
    const hasOlm = state.coverageOf(ClusterServiceVersion) !== 'absent';
    return `${count} installed${hasOlm ? '' : ' (no OLM)'}`;
  },
  certificates: state => {
    const open = state
      .known(CertificateSigningRequest)
      .filter(each => !each.status.issued);
    return open.length
      ? `${plural(open.length, 'request')} not issued`
      : 'No request waiting';
  },
  leases: state => plural(state.known(Lease).length, 'lease'),
  events: state =>
    state.known(Event).length ? 'No warning keeps recurring' : 'No warnings',
};

const UNREAD: Partial<Record<Coverage['state'], string>> = {
  forbidden: 'Not permitted to read',
  failed: 'Could not be read',
  'not-collected': 'Not collected',
};

function whyUnknown(state: ClusterView, subject: Subject): string | undefined {
  const states = state.registry.kinds
    .filter(kind => kind.subject === subject)
    .map(kind => state.coverageOf(kind));
  const unreadable = states.find(each => isUnreadable({ state: each }));
  if (unreadable) return UNREAD[unreadable];
  return COUNTS[subject] && UNREAD[states[0]];
}

/**
 * The lines of a card: four on every card, and a further subject's when it is not healthy,
 * so that they account for the status. They name no object, so the summary permission may see them.
 */
export function subjectLines(
  state: ClusterView,
  alarms: readonly SubjectAlarm[],
  ofFailedChecks: readonly Subject[],
): SubjectHealth[] {
  return SUBJECTS.flatMap(subject => {
    const own = alarms.filter(
      each => each.severity !== 'info' && each.subjects.includes(subject),
    );
    const unknown = ofFailedChecks.includes(subject)
      ? 'A check failed'
      : whyUnknown(state, subject);
    const status = statusOf(own, unknown !== undefined);
    const text = own.length
      ? plural(own.length, 'incident')
      : (unknown ?? COUNTS[subject]?.(state));
    return text ? [{ subject, status, text }] : [];
  });
}

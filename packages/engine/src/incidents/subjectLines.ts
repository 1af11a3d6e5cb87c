import type {
  Coverage,
  Severity,
  Subject,
  SubjectHealth,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { statusOf } from '../report/statusOf';
import { ClusterView } from '../state/ClusterView';
import { Kind } from '../state/kinds';
import { plural } from '../util/prose';

/** An incident's severity, and the subjects of its findings. */
export interface SubjectAlarm {
  severity: Severity;
  subjects: readonly Subject[];
}

const LINES: {
  subject: Subject;
  kind: Kind;
  count(state: ClusterView): string;
}[] = [
  {
    subject: 'operators',
    kind: 'ClusterServiceVersion',
    count: state => {
      const kinds = [
        'ClusterServiceVersion',
        'ClusterExtension',
        'ClusterOperator',
      ] as const;
      return `${kinds.reduce((sum, kind) => sum + state.known(kind).length, 0)} installed`;
    },
  },
  {
    subject: 'certificates',
    kind: 'CertificateSigningRequest',
    count: state => {
      const open = state
        .known('CertificateSigningRequest')
        .filter(each => !each.status.issued);
      return open.length
        ? `${plural(open.length, 'request')} not issued`
        : 'No request waiting';
    },
  },
  {
    subject: 'leases',
    kind: 'Lease',
    count: state => plural(state.known('Lease').length, 'lease'),
  },
  {
    subject: 'events',
    kind: 'Event',
    count: state =>
      state.known('Event').length
        ? 'No warning keeps recurring'
        : 'No warnings',
  },
];

const UNREAD: Record<Exclude<Coverage['state'], 'read'>, string> = {
  absent: 'None: the cluster has no such API',
  forbidden: 'Not permitted to read',
  failed: 'Could not be read',
  'not-collected': 'Not collected',
};

/** The four lines of a card. They name no object, so the summary permission may see them. */
export function subjectLines(
  state: ClusterView,
  coverage: readonly Coverage[],
  alarms: readonly SubjectAlarm[],
): SubjectHealth[] {
  return LINES.map(({ subject, kind, count }) => {
    const covered =
      coverage.find(each => each.kind === kind)?.state ?? 'not-collected';
    const own = alarms.filter(
      each => each.severity !== 'info' && each.subjects.includes(subject),
    );
    const status = statusOf(own, covered !== 'read' && covered !== 'absent');
    if (own.length)
      return { subject, status, text: plural(own.length, 'incident') };
    if (covered === 'absent' && subject === 'operators') {
      return { subject, status, text: `${count(state)} (no OLM)` };
    }
    return {
      subject,
      status,
      text: covered === 'read' ? count(state) : UNREAD[covered],
    };
  });
}

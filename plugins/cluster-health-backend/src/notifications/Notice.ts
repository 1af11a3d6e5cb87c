import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';

/** Something that people may need to hear of: an incident, or a cluster's being unreadable. */
export interface Notice {
  /** The incident's id, or an id for one stretch of being unreadable. */
  id: string;
  cluster: string;
  /** `UNREADABLE_CHECK` when it is no incident. */
  check: string;
  severity: Severity;
  title: string;
  /** Why the cluster cannot be read. */
  reason?: string;
  since: number;
  /** It waits until then, so that others of its kind can join it in a digest. */
  dueAt: number;
  link: string;
  runbookUrl?: string;
  owners: string[];
  silenced: boolean;
  ended?: { at: number; how: 'resolved' | 'merged' | 'removed' };
}

/** What one recipient is told in one message, which is updated as its notices change. */
export interface Thread<State = unknown> {
  /** The same for all recipients of one notice. */
  subject: string;
  recipient: string;
  check: string;
  isDigest: boolean;
  notices: Notice[];
  /** When a notice last joined it. */
  grewAt: number;
  /** The channel's record of what it has said. */
  state?: State;
}

/** Those that may be spoken of and have not ended. */
export function activeNotices({ notices }: Thread): Notice[] {
  return notices.filter(each => !each.silenced && !each.ended);
}

import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { MINUTE } from '../util/time';

/** How long a notice is held for its cluster to be read again. After that, what was last seen is told. */
export const READ_AGAIN_MS = 5 * MINUTE;

/** The recipient that stands for all users of the portal. */
export const BROADCAST = 'broadcast';

/** Something that people may need to hear of: an incident, or a cluster's being unreadable. */
export interface Notice {
  /** The incident's id, or an id for one stretch of being unreadable. */
  id: string;
  cluster: string;
  environment?: string;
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
  /** The end of its silence, which has just passed if it is `held`. */
  silencedUntil?: number;
  /** Its state is not certain yet, so it is neither paged nor called resolved. */
  held?: boolean;
  /** For an incident: its cluster is stale, or cannot be read in full. */
  clusterUnknown?: boolean;
  ended?: {
    at: number;
    how: 'resolved' | 'merged' | 'removed';
    /** It was merged into an incident that is still open. */
    livesOn?: boolean;
  };
}

/** What one recipient is told in one message, which is updated as its notices change. */
export interface Thread<State = unknown> {
  /** The same for all recipients of one notice. */
  subject: string;
  recipient: string;
  /** Empty for a broadcast, which takes notices of any check. */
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
  return notices.filter(each => !each.silenced && !each.held && !each.ended);
}

import { Muting } from './report';

/**
 * The body of `POST /silences`. An incident is silenced while every matcher
 * that is set fits it; at least one must be set.
 *
 * @public
 */
export interface SilenceRequest {
  matchers: {
    incidentId?: string;
    check?: string;
    cluster?: string;
    namespace?: string;
  };
  comment: string;
  /** Defaults to now. */
  from?: string;
  until: string;
}

/** @public */
export interface Silence extends Muting {
  id: string;
  matchers: SilenceRequest['matchers'];
  from: string;
  until: string;
  state: 'pending' | 'active' | 'expired';
  /** Who ended it before its time. */
  endedBy?: string;
  /** In a list: the title of the cluster that it covers. */
  clusterTitle?: string;
  /** In a list: the title of the incident that it names. */
  incidentTitle?: string;
  /** In a list: whether the reader may end it. */
  mayEnd?: boolean;
}

/**
 * `GET /silences`. `DELETE /silences/:id` ends one.
 *
 * @public
 */
export interface SilenceList {
  silences: Silence[];
  /** What the reader may silence. Absent if nothing. */
  mayAdd?: {
    clusters: { name: string; title?: string }[];
    /** Whether a silence may leave the cluster out. */
    everywhere: boolean;
    checks: string[];
  };
}

/**
 * The body of `PUT /incidents/:id/acknowledgement`; `DELETE` withdraws it.
 *
 * @public
 */
export interface AcknowledgementRequest {
  comment: string;
  until?: string;
  /** Whose acknowledgement the caller has seen; empty for nobody's. If it is now someone else's, the answer is 409. */
  holder?: string;
}

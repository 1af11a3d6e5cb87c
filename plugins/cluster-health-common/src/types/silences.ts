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
}

/**
 * `GET /silences`. `DELETE /silences/:id` ends one.
 *
 * @public
 */
export interface SilenceList {
  silences: Silence[];
}

/**
 * The body of `PUT /incidents/:id/acknowledgement`; `DELETE` withdraws it.
 *
 * @public
 */
export interface AcknowledgementRequest {
  comment: string;
  until?: string;
}

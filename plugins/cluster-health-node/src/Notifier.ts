import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';

/**
 * What a notifier is asked to send: an incident, a cluster that cannot be read, or a
 * digest of either. It holds what the summary permission shows.
 *
 * @public
 */
export interface HealthMessage {
  /** A later message with the same id replaces this one. */
  readonly id: string;
  readonly state: 'open' | 'resolved';
  readonly severity: Severity;
  /** Plain text from a cluster: escape it for wherever it goes. */
  readonly title: string;
  readonly description: string;
  /** A page of the portal. */
  readonly link: string;
  readonly runbookUrl?: string;
  readonly clusters: readonly string[];
  /** Entity references of the owners, or else of the fallback. */
  readonly owners: readonly string[];
}

/**
 * Sends messages somewhere of a team's own. Silences, the minimum severity and
 * digests are applied before it is called, and one replica calls it at a time.
 *
 * @public
 */
export interface Notifier {
  /** What has been sent is stored under it, so it must not change. */
  readonly id: string;
  /**
   * Is called again if it rejects or takes over 15 seconds. After a crash it may be
   * called a second time with a message that it has sent.
   */
  send(message: HealthMessage, options: { signal: AbortSignal }): Promise<void>;
}

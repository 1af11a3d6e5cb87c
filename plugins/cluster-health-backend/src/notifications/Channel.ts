import { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { NotificationSettings } from '../config/notificationSettings';
import { Notice, Thread } from './Notice';

/** The one recipient of a channel that does its own routing. */
export const EVERYONE = '*';

export interface Round<State> {
  settings: NotificationSettings;
  minSeverity: Severity;
  threads: readonly Thread<State>[];
  /** Stores changed threads and renews the lease. Rejects if another replica has taken over. */
  save(threads: readonly Thread<State>[]): Promise<void>;
  /** Reports a failure that does not make `deliver` reject. */
  onFailure(): void;
  signal: AbortSignal;
}

/** A way of sending. Each has its own threads and lease, so that one's outage holds up no other. */
export interface Channel<State = unknown> {
  /** What it has sent is stored under this. */
  readonly id: string;
  /** Completes "Could not …" and "Able to … again", so it says no more than a round that succeeds has done. */
  readonly task: string;
  /** Undefined while the channel is off. */
  minSeverity(settings: NotificationSettings): Severity | undefined;
  mayDigest(check: string): boolean;
  recipientsOf(
    notice: Notice,
    settings: NotificationSettings,
  ): Promise<string[]>;
  /** Brings the receiver up to date with the threads. */
  deliver(round: Round<State>): Promise<void>;
  /** Whether nothing is left to say of a thread whose notices have all ended. */
  isFinished(thread: Thread<State>, now: number): boolean;
}

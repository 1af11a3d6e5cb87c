import { LoggerService } from '@backstage/backend-plugin-api';
import { SignalsService } from '@backstage/plugin-signals-node';
import { CHANGED_CHANNEL } from '@cluster-health/backstage-plugin-cluster-health-common';
import { messageOf } from '../util/messageOf';

/** The least time between two signals. Every open page asks the API after each. */
const SPACING_MS = { status: 250, details: 5000 };

/** Tells browsers that something changed, and nothing else: signals have no permission check. */
export class ChangeSignal {
  private sentAt = -Infinity;
  private pending?: { dueAt: number; timer: NodeJS.Timeout };

  constructor(
    private readonly signals: SignalsService,
    private readonly logger: LoggerService,
  ) {}

  /** Call it after the change is committed. `details` are tables and activity, which can wait. */
  changed(what: keyof typeof SPACING_MS = 'status'): void {
    const dueAt = this.sentAt + SPACING_MS[what];
    if (this.pending && this.pending.dueAt <= dueAt) return;
    clearTimeout(this.pending?.timer);
    const timer = setTimeout(
      () => this.send(),
      Math.max(0, dueAt - Date.now()),
    ).unref();
    this.pending = { dueAt, timer };
  }

  private send(): void {
    this.pending = undefined;
    this.sentAt = Date.now();
    this.signals
      .publish({
        recipients: { type: 'broadcast' },
        channel: CHANGED_CHANNEL,
        message: {},
      })
      .catch(error =>
        this.logger.debug(`Could not signal a change: ${messageOf(error)}`),
      );
  }
}

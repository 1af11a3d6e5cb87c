import { LoggerService } from '@backstage/backend-plugin-api';
import { AlertmanagerSettings } from '../../config/notificationSettings';
import { digest } from '../../util/digest';
import { messageOf } from '../../util/messageOf';
import { MINUTE, SECOND } from '../../util/time';
import { Alert } from './Alert';
import { AlertmanagerClient, OwnSilence } from './AlertmanagerClient';

const RETRY_MS = 5 * SECOND;
/** An instance that answers is sent an ended alert for this long, as Prometheus does it. */
const ENDED_SENT_MS = 15 * MINUTE;

/** Adds the silences that `alerts` lack. Resolves to those that they no longer need. */
async function addSilences(
  client: AlertmanagerClient,
  alerts: readonly Alert[],
): Promise<OwnSilence[]> {
  const wanted = new Map<string, number | undefined>();
  for (const { labels, silence } of alerts) {
    if (silence && wanted.get(labels.incident) === undefined)
      wanted.set(labels.incident, silence.lifted ? undefined : silence.until);
  }
  const present = Map.groupBy(
    await client.ownSilences(),
    each => each.incident,
  );
  const spare: OwnSilence[] = [];
  for (const [incident, until] of wanted) {
    const own = present.get(incident) ?? [];
    if (until !== undefined && !own.some(each => each.until === until))
      await client.addSilence(incident, until);
    spare.push(...own.filter(each => each.until !== until));
  }
  return spare;
}

/** One Alertmanager. It forgets its alerts when it restarts, so it is sent all of them, again and again. */
export class AlertmanagerInstance {
  private readonly failing = new Set<string>();
  private sending?: Promise<void>;
  private last?: { digest: string; nextAt: number };
  private takenAt = 0;

  constructor(
    private readonly url: string,
    private readonly logger: LoggerService,
    private readonly onFailure = () => {},
  ) {}

  /** Sends the alerts if they changed or it is time again, unless it is still sending. It never rejects. */
  async offer(
    alerts: readonly Alert[],
    settings: AlertmanagerSettings,
    signal: AbortSignal,
  ): Promise<void> {
    const { last } = this;
    const current = digest(alerts);
    if (
      !alerts.length ||
      (last?.digest === current && Date.now() < last.nextAt)
    )
      return;
    this.sending ??= this.send(alerts, settings, signal).then(nextAt => {
      this.last = { digest: current, nextAt };
      this.sending = undefined;
    });
    await this.sending;
  }

  /**
   * A silence is added before its alert is sent, and expired after the alert has ended,
   * so that nothing pages in between. Resolves to the time at which to send again.
   */
  private async send(
    alerts: readonly Alert[],
    settings: AlertmanagerSettings,
    signal: AbortSignal,
  ): Promise<number> {
    const now = Date.now();
    const resendMs = settings.resendSeconds * SECOND;
    const client = new AlertmanagerClient(this.url, settings, signal);
    let spare: OwnSilence[] = [];
    if (alerts.some(each => each.silence)) {
      await this.attempt('add silences in', signal, async () => {
        spare = await addSilences(client, alerts);
      });
    } else this.failing.delete('add silences in');
    const due = alerts.filter(
      ({ withheld, endsAt = Infinity }) =>
        !withheld && endsAt > this.takenAt - ENDED_SENT_MS,
    );
    if (
      due.length &&
      !(await this.attempt('send to', signal, () => client.postAlerts(due)))
    )
      return now + Math.min(resendMs, RETRY_MS);
    this.takenAt = now;
    if (!spare.length) return now + resendMs;
    const expired = await this.attempt('end silences in', signal, async () => {
      for (const { id } of spare) await client.expireSilence(id);
    });
    // Alertmanager drops an alert that ends under a silence, so that end is sent again at once.
    return expired ? now : now + resendMs;
  }

  /** Resolves to whether `work` succeeded. A lasting failure is logged once, and so is its end, so `work` must make a request. */
  private async attempt(
    what: string,
    signal: AbortSignal,
    work: () => Promise<void>,
  ): Promise<boolean> {
    const task = `${what} Alertmanager at ${this.url}`;
    try {
      await work();
      if (this.failing.delete(what)) this.logger.info(`Able to ${task} again`);
      return true;
    } catch (error) {
      if (!this.failing.has(what) && !signal.aborted) {
        const reason = messageOf((error as Error).cause ?? error);
        this.logger.warn(`Could not ${task}, and will keep trying: ${reason}`);
      }
      this.failing.add(what);
      this.onFailure();
      return false;
    }
  }
}

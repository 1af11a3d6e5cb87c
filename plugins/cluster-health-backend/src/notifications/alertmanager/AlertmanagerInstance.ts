import { LoggerService } from '@backstage/backend-plugin-api';
import { AlertmanagerSettings } from '../../config/notificationSettings';
import { digest } from '../../util/digest';
import { messageOf } from '../../util/messageOf';
import { isoTime, SECOND } from '../../util/time';
import { oneLine } from '../plainText';
import { Alert } from './trackAlerts';

const TIMEOUT_MS = 10 * SECOND;
const RETRY_MS = 5 * SECOND;
const ALERTS_IN_A_REQUEST = 200;
const SHORTEST_SECRET = 4;
/** A firing alert outlives this many missed sendings, so that a restart of the portal resolves nothing. */
const RESENDS_TO_LIVE = 5;

/** A proxy's refusal may repeat a header's value, with or without its scheme. */
function withoutCredentials(
  answer: string,
  headers: AlertmanagerSettings['headers'],
): string {
  return Object.values(headers)
    .map(value => value.slice(value.lastIndexOf(' ') + 1))
    .filter(secret => secret.length >= SHORTEST_SECRET)
    .reduce((rest, secret) => rest.replaceAll(secret, '[masked]'), answer);
}

/** One Alertmanager. It forgets its alerts when it restarts, so it is sent all of them, again and again. */
export class AlertmanagerInstance {
  private busy = false;
  private failing = false;
  private last?: { digest: string; nextAt: number };

  constructor(
    private readonly url: string,
    private readonly logger: LoggerService,
  ) {}

  /** Sends the alerts if they changed or it is time again. It never rejects. */
  async offer(
    alerts: readonly Alert[],
    settings: AlertmanagerSettings,
    signal: AbortSignal,
  ): Promise<void> {
    const now = Date.now();
    const current = digest(alerts);
    if (
      this.busy ||
      !alerts.length ||
      (this.last?.digest === current && now < this.last.nextAt)
    )
      return;
    this.busy = true;
    try {
      for (let start = 0; start < alerts.length; start += ALERTS_IN_A_REQUEST) {
        await this.post(
          alerts.slice(start, start + ALERTS_IN_A_REQUEST),
          settings,
          signal,
        );
      }
      if (this.failing)
        this.logger.info(`Able to send to Alertmanager at ${this.url} again`);
      this.failing = false;
    } catch (error) {
      if (!this.failing && !signal.aborted) {
        const reason = messageOf((error as Error).cause ?? error);
        this.logger.warn(
          `Could not send to Alertmanager at ${this.url}, and will keep trying: ${reason}`,
        );
      }
      this.failing = true;
    }
    this.last = {
      digest: current,
      nextAt:
        now +
        Math.min(
          settings.resendSeconds * SECOND,
          this.failing ? RETRY_MS : Infinity,
        ),
    };
    this.busy = false;
  }

  private async post(
    alerts: readonly Alert[],
    { headers, resendSeconds }: AlertmanagerSettings,
    signal: AbortSignal,
  ): Promise<void> {
    const expiry = Date.now() + RESENDS_TO_LIVE * resendSeconds * SECOND;
    const response = await fetch(
      `${this.url.replace(/\/+$/, '')}/api/v2/alerts`,
      {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/json' },
        body: JSON.stringify(
          alerts.map(each => ({
            ...each,
            startsAt: isoTime(each.startsAt),
            endsAt: isoTime(each.endsAt ?? expiry),
          })),
        ),
        // A login page that answers 200 must not pass for delivery.
        redirect: 'error',
        signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
      },
    );
    const answer = withoutCredentials(await response.text(), headers);
    if (!response.ok)
      throw new Error(`It answered ${response.status} ${oneLine(answer, 200)}`);
  }
}

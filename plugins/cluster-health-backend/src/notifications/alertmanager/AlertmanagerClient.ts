import { AlertmanagerSettings } from '../../config/notificationSettings';
import { isoTime, SECOND } from '../../util/time';
import { oneLine } from '../plainText';
import { Alert, ALERT_LIFE_MS } from './Alert';

const TIMEOUT_MS = 10 * SECOND;
const ALERTS_IN_A_REQUEST = 200;
const SHORTEST_SECRET = 4;
/** However rarely alerts are sent, one outlives this many missed sendings. */
const RESENDS_TO_LIVE = 5;
const AUTHOR = 'Cluster Health';

/** A silence that this plugin has made, on the alerts of one incident. */
export interface OwnSilence {
  id: string;
  incident: string;
  until: number;
}

interface ListedSilence {
  id: string;
  createdBy: string;
  endsAt: string;
  matchers: { name: string; value: string }[];
  status: { state: 'pending' | 'active' | 'expired' };
}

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

/** Alertmanager's v2 API. */
export class AlertmanagerClient {
  constructor(
    private readonly url: string,
    private readonly settings: AlertmanagerSettings,
    private readonly signal: AbortSignal,
  ) {}

  async postAlerts(alerts: readonly Alert[]): Promise<void> {
    const shortestMs = RESENDS_TO_LIVE * this.settings.resendSeconds * SECOND;
    const expiryOf = ({ lifeMs = ALERT_LIFE_MS }: Alert) =>
      Date.now() + Math.max(lifeMs, shortestMs);
    const body = alerts.map(each => ({
      labels: each.labels,
      annotations: each.annotations,
      generatorURL: each.generatorURL,
      startsAt: isoTime(each.startsAt),
      endsAt: isoTime(each.endsAt ?? expiryOf(each)),
    }));
    while (body.length)
      await this.call('POST', 'alerts', body.splice(0, ALERTS_IN_A_REQUEST));
  }

  async ownSilences(): Promise<OwnSilence[]> {
    const listed: ListedSilence[] = JSON.parse(
      await this.call('GET', 'silences'),
    );
    return listed
      .filter(
        each => each.createdBy === AUTHOR && each.status.state !== 'expired',
      )
      .flatMap(({ id, matchers, endsAt }) =>
        matchers
          .filter(each => each.name === 'incident')
          .map(each => ({
            id,
            incident: each.value,
            until: Date.parse(endsAt),
          })),
      );
  }

  async addSilence(incident: string, until: number): Promise<void> {
    await this.call('POST', 'silences', {
      matchers: [{ name: 'incident', value: incident, isRegex: false }],
      // A start in the past means now, by Alertmanager's own clock.
      startsAt: isoTime(Date.now() - ALERT_LIFE_MS),
      endsAt: isoTime(until),
      createdBy: AUTHOR,
      comment: 'Silenced in the portal. End the silence there.',
    });
  }

  async expireSilence(id: string): Promise<void> {
    await this.call('DELETE', `silence/${encodeURIComponent(id)}`);
  }

  private async call(
    method: string,
    path: string,
    body?: unknown,
  ): Promise<string> {
    const { headers } = this.settings;
    const response = await fetch(
      `${this.url.replace(/\/+$/, '')}/api/v2/${path}`,
      {
        method,
        headers: { ...headers, 'content-type': 'application/json' },
        body: JSON.stringify(body),
        // A login page that answers 200 must not pass for delivery.
        redirect: 'error',
        signal: AbortSignal.any([this.signal, AbortSignal.timeout(TIMEOUT_MS)]),
      },
    );
    const answer = await response.text();
    if (response.ok) return answer;
    throw new Error(
      `It answered ${response.status} ${oneLine(withoutCredentials(answer, headers), 200)}`,
    );
  }
}

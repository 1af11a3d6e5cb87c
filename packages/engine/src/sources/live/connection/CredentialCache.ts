import { maskSecrets } from '../../../core/maskSecrets';
import { Probes } from '../../../core/Probes';
import { clip } from '../../../core/prose';
import { MINUTE, SECOND } from '../../../core/time';
import { ClusterConnection, ClusterCredentials } from './ClusterConnection';
import { messageOf, ReadError } from './ReadError';
import { Timings } from './Timings';
import { credentialValidity } from './validities';
import { within } from '../queue/waiting';

export const RENEW_EARLY = 30 * SECOND;
const SECRETS_KEPT = 16;

/** Asks a connection for its credentials no more often than they need, and keeps them out of messages. */
export class CredentialCache {
  validity: Probes['credential'];
  private current?: Promise<ClusterCredentials>;
  private askedAt = 0;
  private validUntil = Infinity;
  private secrets: string[] = [];

  constructor(
    private readonly connection: ClusterConnection,
    private readonly timings: Timings,
  ) {}

  get(): Promise<ClusterCredentials> {
    const now = Date.now();
    if (
      !this.current ||
      (now >= this.validUntil &&
        now - this.askedAt >= this.timings.credentialRetry)
    ) {
      this.askedAt = now;
      this.validUntil = Infinity;
      this.current = this.ask();
    }
    return this.current;
  }

  /** Notes that the server refused `used`, and tells whether there are others to try. */
  async replace(used: ClusterCredentials): Promise<boolean> {
    if ((await this.get()) === used) this.validUntil = 0;
    return JSON.stringify(await this.get()) !== JSON.stringify(used);
  }

  /** For text from elsewhere, which may echo a request's headers. */
  readonly redact = (text: string): string =>
    maskSecrets(
      this.secrets.reduce(
        (rest, secret) => rest.replaceAll(secret, '[masked]'),
        text,
      ),
    );

  private async ask(): Promise<ClusterCredentials> {
    try {
      const asking = Promise.resolve(this.connection.credentials?.() ?? {});
      // Longer than an exec plugin is given, so that its own error is the one shown.
      if (!(await within(asking, 2 * this.timings.request)))
        throw new Error('they did not come in time.');
      const given: ClusterCredentials = await asking;
      const credentials = { ...given, token: given.token?.trim() };
      const values = [
        credentials.token,
        ...Object.values(given.headers ?? {}).map(each =>
          each.split(' ').at(-1),
        ),
      ];
      const secrets = values.filter(
        (each): each is string => each !== undefined && each.length >= 4,
      );
      this.secrets = [...new Set([...secrets, ...this.secrets])].slice(
        0,
        SECRETS_KEPT,
      );
      this.validUntil = given.expiresAt
        ? given.expiresAt - RENEW_EARLY
        : Date.now() + MINUTE;
      // Behind that proxy, the credentials are the portal's and not the cluster's.
      if (!this.connection.holdsBackWatchHeaders)
        this.validity = credentialValidity(credentials);
      return credentials;
    } catch (error) {
      this.askedAt = Date.now();
      this.validUntil = 0;
      throw new ReadError(
        `Could not get credentials for the cluster: ${clip(this.redact(messageOf(error)), 500)}`,
      );
    }
  }
}

import { minorVersion } from '../../../core/minorVersion';
import { Probes } from '../../../core/Probes';
import { text } from '../../../core/shape';
import { overdueFrom } from '../../../model/overdueFrom';
import { ApiClient } from '../connection/ApiClient';
import { firstToEnd } from '../connection/validities';

/** Behind a load balancer, each API server has a certificate of its own. */
const HANDSHAKES = 3;
const READINGS_BETWEEN_HANDSHAKES = 12;

/** Keeps the API server's version and certificates in `probes`. */
export class ServerIdentity {
  readonly path = '/version';
  /** The connection that was last looked at. */
  private seen?: ApiClient['handshake'];
  private readings = 0;
  private failed = false;

  constructor(
    private readonly client: ApiClient,
    private readonly probes: Probes,
  ) {}

  /** An upgrade restarts the API server, which takes a new connection. */
  readonly everyMs = (): number => {
    const { handshake, timings } = this.client;
    if (handshake !== this.seen) return timings.probe / 10;
    return this.failed || this.isNearEnd ? timings.probe : timings.absent;
  };

  readonly run = async (): Promise<void> => {
    const { client, probes } = this;
    try {
      const version = text((await client.json(this.path)).gitVersion);
      probes.version = version?.slice(0, 60);
      client.serverMinor = minorVersion(version);
      this.failed = false;
    } catch (error) {
      this.failed = true;
      throw error;
    } finally {
      await this.readCertificates();
    }
  };

  private get isNearEnd(): boolean {
    const { clock, timings } = this.client;
    return Object.values(this.probes.certificates ?? {}).some(
      each => each && overdueFrom(each) < clock.now() + 2 * timings.absent,
    );
  }

  /** A connection outlives the certificate that it began with, so only a new handshake shows a renewal. */
  private async readCertificates(): Promise<void> {
    const { client, probes } = this;
    const isNew = client.handshake !== this.seen;
    this.seen = client.handshake;
    if (!this.seen?.certificates || client.connection.holdsBackWatchHeaders)
      return;
    const isDue = ++this.readings % READINGS_BETWEEN_HANDSHAKES === 0;
    if (!this.isNearEnd && !isDue) {
      if (isNew) probes.certificates = this.seen.certificates;
      return;
    }
    const all = await Promise.all(
      Array.from({ length: HANDSHAKES }, () => client.shakeHands()),
    );
    probes.certificates = {
      serving: firstToEnd(all.map(each => each?.serving)),
      authority: firstToEnd(all.map(each => each?.authority)),
    };
  }
}

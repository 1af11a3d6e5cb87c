import {
  ClusterConnection,
  ClusterWatch,
  conditionCheck,
  ObservedChange,
  Push,
  PushReceipt,
  PushTerms,
  Reading,
  optionsFor,
  readSettings,
  watchCluster,
} from '@cluster-health/engine';
import { randomUUID } from 'node:crypto';
import { PortalClient, Refusal } from './PortalClient';
import { withinSize } from './withinSize';

/** A clock that is set by more than this would make old proofs look new. */
const CLOCK_STEP_MS = 2000;
const RETRY_REFUSED_MS = 60_000;
const CHANGES_KEPT = 5000;
const CHANGES_IN_A_PUSH = 500;

const clockOrigin = () => Date.now() - performance.now();

/** Watches a cluster by the portal's settings, and keeps the portal told. */
export class Pusher {
  private terms?: PushTerms;
  private watch?: ClusterWatch;
  /** Of the running watch. */
  private setup?: { revision: string; clockOrigin: number };
  private latest?: { id: string; reading: Reading };
  /** No later reading repeats these, so they wait until the portal has them. */
  private changes: ObservedChange[] = [];
  /** Sent in place of the readings for a while, so that the card says why it has none. */
  private refused?: { id: string; reading: Reading; until: number };
  /** Gone after any failure, since the portal may then have lost or taken anything. */
  private session?: { ticket: string; offsetMs: number; readingId?: string };

  constructor(
    private readonly connection: ClusterConnection,
    private readonly portal: Pick<PortalClient, 'terms' | 'push'>,
  ) {}

  get intervalMs(): number {
    return (this.terms?.intervalSeconds ?? 5) * 1000;
  }

  /** Sends the latest reading, or confirms it. Resolves to it, if there is one yet. */
  async push(): Promise<Reading | undefined> {
    try {
      return await this.send();
    } catch (error) {
      this.session = undefined;
      throw error;
    }
  }

  stop(): void {
    this.watch?.stop();
    this.watch = this.setup = this.latest = this.session = undefined;
  }

  private async send(): Promise<Reading | undefined> {
    if (
      this.setup &&
      Math.abs(clockOrigin() - this.setup.clockOrigin) > CLOCK_STEP_MS
    )
      this.stop();
    if (!this.session) await this.begin();
    const { refused, session, terms } = this;
    const latest =
      refused && performance.now() < refused.until ? refused : this.latest;
    if (!latest || !session || !terms) return undefined;

    const { id: readingId, reading } = latest;
    const { ticket } = session;
    const push: Push = { ticket, revision: terms.revision, readingId };
    if (!('error' in reading)) {
      push.changes = this.changes.slice(0, CHANGES_IN_A_PUSH);
      const currentAt = this.watch?.currentAt() ?? reading.observedAt;
      push.observedAt = Math.max(0, Math.floor(currentAt + session.offsetMs));
    }
    if (session.readingId !== readingId)
      push.reading = withinSize(reading, terms.maxBytes);
    try {
      this.accept(await this.portal.push(push), readingId);
      const sent = new Set(push.changes);
      this.changes = this.changes.filter(each => !sent.has(each));
    } catch (error) {
      if (error instanceof Refusal && [400, 413].includes(error.status)) {
        this.refused = {
          id: randomUUID(),
          reading: { error: `A push was refused. ${error.message}` },
          until: performance.now() + RETRY_REFUSED_MS,
        };
      }
      throw error;
    }
    return reading;
  }

  private async begin(): Promise<void> {
    const terms = await this.portal.terms();
    if (terms.revision !== this.setup?.revision) {
      this.stop();
      this.start(terms);
    }
    this.terms = terms;
    this.accept(terms);
  }

  /** The answer took time to come, so the offset makes data look older, and never newer. */
  private accept({ ticket, now }: PushReceipt, readingId?: string): void {
    this.session = { ticket, offsetMs: now - Date.now(), readingId };
  }

  private start(terms: PushTerms): void {
    const { revision, openIncidents, deprecatedApis, staleAfterSeconds } =
      terms;
    const onReading = (reading: Reading) => {
      this.latest = { id: randomUUID(), reading };
      if ('verdict' in reading && reading.changes)
        this.changes = [...this.changes, ...reading.changes].slice(
          -CHANGES_KEPT,
        );
    };
    this.setup = { revision, clockOrigin: clockOrigin() };
    try {
      const config = readSettings(terms.clusterHealth);
      const options = {
        ...optionsFor(config),
        extraChecks: config.resourceChecks.map(conditionCheck),
        openIncidents,
        deprecatedApis,
        staleAfterSeconds,
      };
      this.watch = watchCluster(this.connection, options, onReading);
    } catch (error) {
      onReading({
        error: `cluster-health push cannot follow the portal's settings. Is it of the portal's version? ${(error as Error).message}`,
      });
    }
  }
}

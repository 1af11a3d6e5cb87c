import { Knex } from 'knex';
import { inBatches } from '../../database/sql';
import { IncidentDetails, IncidentRow } from '../../database/StoredIncident';
import { MINUTE } from '../../util/time';
import { Notice } from '../Notice';
import { inert, oneLine } from '../plainText';

const KEPT_MS = MINUTE;
const LIMIT = 800;

/** Incidents' explanations. They lie among the bulky details, so each is read only now and then. */
export class Explanations {
  private kept = new Map<string, { text: string; title: string; at: number }>();

  constructor(private readonly db: Knex) {}

  /** Reads those that are new, retitled or old, and forgets all others. */
  async refresh(notices: readonly Notice[], now: number): Promise<void> {
    const titles = new Map(notices.map(each => [each.id, each.title]));
    this.kept = new Map(
      [...this.kept].filter(
        ([id, { title, at }]) => titles.get(id) === title && now - at < KEPT_MS,
      ),
    );
    const missing = [...titles.keys()].filter(id => !this.kept.has(id));
    await inBatches(missing, async batch => {
      const rows = await this.db<IncidentRow>('incidents')
        .select('id', 'details')
        .whereIn('id', batch);
      for (const { id, details } of rows) {
        const { explanation }: IncidentDetails = JSON.parse(details);
        const text = inert(oneLine(explanation, LIMIT));
        this.kept.set(id, { text, title: titles.get(id) ?? '', at: now });
      }
    });
  }

  of(incidentId: string): string | undefined {
    return this.kept.get(incidentId)?.text;
  }
}

import {
  Entity,
  RELATION_HAS_MEMBER,
  RELATION_OWNED_BY,
  RELATION_PARENT_OF,
} from '@backstage/catalog-model';
import { CatalogReader } from '../../catalog/CatalogReader';
import { targetsOf } from '../../catalog/Placement';
import { Services } from '../../services/Services';
import { MINUTE, SECOND } from '../../util/time';

/** Nobody is asked for again soon, since the catalog may still be filling. */
const KEPT_MS = { somebody: MINUTE, nobody: 5 * SECOND };
const ENTITIES_IN_A_REQUEST = 100;
const SLACK_CHANNEL = 'slack.com/bot-notify';

export interface Reach {
  /** A message to the owner may arrive somewhere. */
  possible: boolean;
  /** It does arrive: at a user in the catalog, or in a Slack channel. */
  certain: boolean;
}

/** The relations that Backstage follows: a group's members and children, anything else's first owner. */
function nextOf(entity: Entity): string[] {
  return entity.kind.toLowerCase() === 'group'
    ? [RELATION_HAS_MEMBER, RELATION_PARENT_OF].flatMap(relation =>
        targetsOf(entity, relation),
      )
    : targetsOf(entity, RELATION_OWNED_BY).slice(0, 1);
}

/** Says whether an owner stands for anyone: Backstage accepts a notification for nobody, and drops it. */
export class People {
  private readonly answers = new Map<string, Reach & { until: number }>();

  constructor(
    private readonly services: Pick<Services, 'auth' | 'catalog' | 'config'>,
  ) {}

  async reachOf(owner: string): Promise<Reach> {
    const kept = this.answers.get(owner);
    if (kept && kept.until > Date.now()) return kept;
    const reach = await this.explore(owner);
    const keptMs = reach.certain ? KEPT_MS.somebody : KEPT_MS.nobody;
    this.answers.set(owner, { ...reach, until: Date.now() + keptMs });
    return reach;
  }

  private async explore(owner: string): Promise<Reach> {
    const { auth, catalog, config } = this.services;
    const reader = new CatalogReader(
      catalog,
      await auth.getOwnServiceCredentials(),
    );
    const seen = new Set([owner]);
    const waiting = [owner];
    let hasChannel = false;
    while (waiting.length) {
      const refs = waiting.splice(0, ENTITIES_IN_A_REQUEST);
      for (const entity of await reader.entities(refs)) {
        if (entity.kind.toLowerCase() === 'user')
          return { possible: true, certain: true };
        // The Slack module reads the recipient's own annotation, and no relations.
        hasChannel ||=
          refs[0] === owner && !!entity.metadata.annotations?.[SLACK_CHANNEL];
        for (const ref of nextOf(entity)) {
          if (!seen.has(ref)) waiting.push(ref);
          seen.add(ref);
        }
      }
    }
    return {
      // Some portals sign in users whom the catalog does not have.
      possible: hasChannel || [...seen].some(ref => ref.startsWith('user:')),
      certain: hasChannel && config.has('notifications.processors.slack'),
    };
  }
}

import { AuthService } from '@backstage/backend-plugin-api';
import {
  RELATION_HAS_MEMBER,
  RELATION_OWNED_BY,
  RELATION_PARENT_OF,
} from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { CatalogReader } from '../../catalog/CatalogReader';
import { targetsOf } from '../../catalog/Placement';
import { MINUTE, SECOND } from '../../util/time';

/** Nobody is asked for again soon, since the catalog may still be filling. */
const KEPT_MS = { somebody: MINUTE, nobody: 5 * SECOND };

/** Says whether an owner stands for anyone: Backstage accepts a notification for nobody, and drops it. */
export class People {
  private readonly answers = new Map<
    string,
    { found: boolean; until: number }
  >();

  constructor(
    private readonly services: { auth: AuthService; catalog: CatalogService },
  ) {}

  async withMembers(owners: readonly string[]): Promise<string[]> {
    for (const owner of owners) {
      if ((this.answers.get(owner)?.until ?? 0) > Date.now()) continue;
      const found = await this.leadsToUser(owner);
      this.answers.set(owner, {
        found,
        until: Date.now() + (found ? KEPT_MS.somebody : KEPT_MS.nobody),
      });
    }
    return owners.filter(owner => this.answers.get(owner)?.found);
  }

  /** Follows the relations that Backstage does: a group's members and children, anything else's owner. */
  private async leadsToUser(owner: string): Promise<boolean> {
    const { auth, catalog } = this.services;
    const reader = new CatalogReader(
      catalog,
      await auth.getOwnServiceCredentials(),
    );
    const seen = new Set<string>();
    let refs = [owner];
    while (refs.length) {
      if (refs.some(ref => ref.startsWith('user:'))) return true;
      for (const ref of refs) seen.add(ref);
      refs = (await reader.entities(refs))
        .flatMap(entity =>
          (entity.kind.toLowerCase() === 'group'
            ? [RELATION_HAS_MEMBER, RELATION_PARENT_OF]
            : [RELATION_OWNED_BY]
          ).flatMap(relation => targetsOf(entity, relation)),
        )
        .filter(ref => !seen.has(ref));
    }
    return false;
  }
}

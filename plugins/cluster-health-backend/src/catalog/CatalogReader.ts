import { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  CompoundEntityRef,
  Entity,
  RELATION_DEPENDS_ON,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { clusterNameOf, Placer, placerOf, targetsOf } from './Placement';

const FIELDS = [
  'kind',
  'metadata.name',
  'metadata.namespace',
  'metadata.annotations',
  'spec.type',
  'relations',
];

/** The catalog as one caller may see it. */
export class CatalogReader {
  constructor(
    private readonly catalog: CatalogService,
    private readonly credentials: BackstageCredentials,
  ) {}

  entity(ref: CompoundEntityRef): Promise<Entity | undefined> {
    return this.catalog.getEntityByRef(ref, { credentials: this.credentials });
  }

  /** Leaves out those that are missing or hidden. */
  async entities(refs: readonly string[]): Promise<Entity[]> {
    if (!refs.length) return [];
    const { items } = await this.catalog.getEntitiesByRefs(
      { entityRefs: [...new Set(refs)], fields: FIELDS },
      { credentials: this.credentials },
    );
    return items.filter(each => each !== undefined);
  }

  /** Those that fit any of the filters. */
  async search(
    filter: Record<string, string | symbol | string[]>[],
  ): Promise<Entity[]> {
    return (
      await this.catalog.getEntities(
        { filter, fields: FIELDS },
        { credentials: this.credentials },
      )
    ).items;
  }

  /** Works out where each entity runs. */
  async place(
    entities: readonly Entity[],
  ): Promise<{ entity: Entity; placer: Placer }[]> {
    const resources = await this.entities(
      entities
        .flatMap(each => targetsOf(each, RELATION_DEPENDS_ON))
        .filter(ref => ref.startsWith('resource:')),
    );
    const clusterNames = new Map<string, string>();
    for (const resource of resources) {
      const name = clusterNameOf(resource);
      if (name) clusterNames.set(stringifyEntityRef(resource), name);
    }
    return entities.map(entity => ({
      entity,
      placer: placerOf(entity, clusterNames),
    }));
  }
}

/* eslint-disable @backstage/no-relative-monorepo-imports -- The engine does not export its table of kinds. */
import { builtIn } from '../../../packages/engine/src/packs';
import { Series } from '../contents/Series';
import { Collection, FIRST_VERSION } from './Collection';

/** The objects of one cluster. Versions count up across all kinds, as they do in etcd. */
export class Cluster {
  version = FIRST_VERSION;
  private readonly collections = new Map<string, Collection>();
  private readonly churning: Collection[];
  private readonly dueTimes: number[];
  private dueAt = 0;

  constructor(contents: readonly Series[]) {
    for (const kind of builtIn.kinds) {
      const series = contents.filter(each => each.kind === kind.kind);
      this.collections.set(
        kind.kind,
        new Collection(kind, series, () => ++this.version),
      );
    }
    this.churning = [...this.collections.values()].filter(each => each.churns);
    this.dueTimes = this.churning.map(() => 0);
  }

  collectionOf(kind: string): Collection {
    const collection = this.collections.get(kind);
    if (!collection) throw new Error(`The kind ${kind} is not simulated`);
    return collection;
  }

  churn(now: number): void {
    if (now < this.dueAt) return;
    this.churning.forEach((collection, index) => {
      if (now >= this.dueTimes[index])
        this.dueTimes[index] = collection.churn(now);
    });
    this.dueAt = Math.min(...this.dueTimes);
  }

  compact(): void {
    this.collections.forEach(each => each.compact(this.version));
  }
}

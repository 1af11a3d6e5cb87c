import { Cluster } from './Cluster';
import { Collection } from './Collection';
import { Selector } from './selectorOf';

/** A request to list or watch. */
export interface Read {
  cluster: Cluster;
  collection: Collection;
  query: URLSearchParams;
  selects: Selector;
}

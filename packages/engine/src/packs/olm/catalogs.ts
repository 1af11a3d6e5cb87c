import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { Likeness } from '../../core/Finding';
import { listed } from '../../core/prose';
import { describeRef, ObjectRef, ref, refKey } from '../../core/refs';
import { Pod } from '../../model/kinds/workloads';
import { CatalogSource, Subscription } from './kinds';

/** A catalog's pods, but for the one that polling starts beside them. */
export function servingPods(
  state: ClusterView,
  { namespace, name }: { namespace?: string; name: string },
): readonly Pod[] {
  return state.list(Pod, { namespace, labels: { 'olm.catalogSource': name } })
    .items;
}

/** Subscriptions that fail for want of one catalog have one fault. */
export function sharedCatalog(catalog: ObjectRef): Likeness {
  return {
    key: refKey(catalog),
    describe: findings => ({
      object: catalog,
      title: `OLM cannot use ${describeRef(catalog)}`,
      explanation: `Subscriptions in ${listed(distinct(findings.map(each => each.values?.namespace ?? each.object.namespace)))} fail for want of ${describeRef(catalog)}. ${findings[0].explanation}`,
    }),
  };
}

export function catalogOf({ spec }: Subscription): ObjectRef {
  return ref(CatalogSource, spec.source ?? '', spec.sourceNamespace);
}

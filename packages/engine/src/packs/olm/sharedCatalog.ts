import { distinct } from '../../core/collections';
import { Likeness } from '../../core/Finding';
import { listed } from '../../core/prose';
import { describeRef, ObjectRef, refKey } from '../../core/refs';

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

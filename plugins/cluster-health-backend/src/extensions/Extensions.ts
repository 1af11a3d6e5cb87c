import { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import {
  ClusterHealthExtensionPoint,
  ClusterSupplier,
  CustomCheck,
  Notifier,
} from '@cluster-health/backstage-plugin-cluster-health-node';
import {
  addedRunbook,
  conditionCheck,
  customCheck,
  ExtraCheck,
  listCheckIds,
  listRunbooks,
} from '@cluster-health/engine';
import { ResourceCheck, runbookOf } from '../config/resourceChecks';

/** What adopters' modules and config have added. */
export class Extensions implements ClusterHealthExtensionPoint {
  readonly checks: ExtraCheck[] = [];
  /** Those of `checks` that are data, and so can run in another process. */
  readonly resourceChecks: ResourceCheck[] = [];
  readonly suppliers: ClusterSupplier[] = [];
  readonly notifiers: Notifier[] = [];
  private readonly ownRunbooks: Runbook[] = [];

  /** Of the built-in checks and the added ones. */
  get checkIds(): string[] {
    return [...listCheckIds(this.ownIds), ...this.ownIds];
  }

  /** Of the built-in checks and the added ones. */
  get runbooks(): Runbook[] {
    return [...listRunbooks(this.ownIds), ...this.ownRunbooks];
  }

  addCheck(check: CustomCheck): void {
    this.add(customCheck(check), check.runbook);
  }

  addResourceChecks(rules: readonly ResourceCheck[]): void {
    this.resourceChecks.push(...rules);
    for (const rule of rules) this.add(conditionCheck(rule), runbookOf(rule));
  }

  addClusterSupplier(supplier: ClusterSupplier): void {
    if (this.suppliers.some(each => each.id === supplier.id)) {
      throw new Error(`The cluster supplier id '${supplier.id}' is taken`);
    }
    this.suppliers.push(supplier);
  }

  addNotifier(notifier: Notifier): void {
    if (this.notifiers.some(each => each.id === notifier.id)) {
      throw new Error(`The notifier id '${notifier.id}' is taken`);
    }
    this.notifiers.push(notifier);
  }

  private get ownIds(): string[] {
    return this.checks.map(each => each.id);
  }

  private add(check: ExtraCheck, markdown: string): void {
    const { id } = check;
    if (this.ownIds.includes(id))
      throw new Error(`The check id '${id}' is taken`);
    this.checks.push(check);
    this.ownRunbooks.push(addedRunbook(id, markdown));
  }
}

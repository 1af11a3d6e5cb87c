import { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import {
  ClusterHealthExtensionPoint,
  ClusterSupplier,
  CustomCheck,
  Notifier,
} from '@cluster-health/backstage-plugin-cluster-health-node';
import {
  conditionCheck,
  ExtraCheck,
  listCheckIds,
  listRunbooks,
} from '@cluster-health/engine';
import { ResourceCheck, runbookOf } from '../config/resourceChecks';
import { UNREADABLE_CHECK } from '../silences/SilenceIndex';
import { toEngineCheck } from './toEngineCheck';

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
    const fault = this.faultOfId(check.id);
    if (fault) throw new Error(fault);
    this.add(toEngineCheck(check), check.runbook);
  }

  addResourceChecks(rules: readonly ResourceCheck[]): void {
    rules.forEach((rule, index) => {
      const fault = this.faultOfId(rule.id);
      if (fault) {
        throw new Error(
          `Invalid config at 'clusterHealth.resourceChecks[${index}].id': ${fault}`,
        );
      }
      this.resourceChecks.push(rule);
      this.add(conditionCheck(rule), runbookOf(rule));
    });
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

  private faultOfId(id: string): string | undefined {
    if (!/^[a-z][a-z\d]*(-[a-z\d]+)*$/.test(id))
      return `The check id '${id}' must be lower-case letters, digits and single dashes, and start with a letter`;
    const taken = [UNREADABLE_CHECK, ...this.ownIds];
    return taken.includes(id) ? `The check id '${id}' is taken` : undefined;
  }

  private add(check: ExtraCheck, markdown: string): void {
    const { id } = check;
    this.checks.push(check);
    this.ownRunbooks.push({
      id,
      title: /^# (.+)/m.exec(markdown)?.[1] ?? id,
      markdown,
    });
  }
}

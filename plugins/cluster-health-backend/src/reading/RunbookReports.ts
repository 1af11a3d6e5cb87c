import { NotFoundError } from '@backstage/errors';
import {
  Runbook,
  RunbookList,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { fillRunbook } from '@cluster-health/engine';
import { LiveSettings } from '../config/LiveSettings';
import { Access } from '../permissions/Access';
import { Authorizer } from '../permissions/Authorizer';
import { HistoryReports } from './HistoryReports';

/** The built-in and added runbooks, for those who may read some cluster or upload a file. */
export class RunbookReports {
  constructor(
    private readonly runbooks: readonly Runbook[],
    private readonly sources: {
      history: HistoryReports;
      settings: LiveSettings;
      authorizer: Authorizer;
    },
  ) {}

  async list(access: Access): Promise<RunbookList> {
    await this.requireReader(access);
    return { runbooks: this.runbooks.map(({ id, title }) => ({ id, title })) };
  }

  async runbook(
    access: Access,
    id: string,
    fill: { incident?: string; values?: Record<string, string> },
  ): Promise<Runbook> {
    await this.requireReader(access);
    const runbook = this.runbooks.find(each => each.id === id);
    if (!runbook)
      throw new NotFoundError(`There is no runbook with the id '${id}'`);
    const values = fill.incident
      ? await this.valuesOf(access, fill.incident)
      : fill.values;
    return fillRunbook(runbook, values);
  }

  /** An incident that is gone, or hidden from the caller, fills in nothing: its link still works. */
  private async valuesOf(
    access: Access,
    id: string,
  ): Promise<Record<string, string>> {
    const found = await this.sources.history.find(id);
    if (!found || !access.may('summary', found.cluster)) return {};
    const { cluster, incident } = found;
    return {
      ...(access.may('details', cluster) && incident.details.runbookValues),
      context:
        this.sources.settings.entryOf(cluster.name)?.kubectlContext ??
        cluster.name,
    };
  }

  private async requireReader(access: Access): Promise<void> {
    if (access.maySomewhere('summary')) return;
    if (await this.sources.authorizer.mayDiagnose(access.credentials)) return;
    access.requireSomewhere('summary');
  }
}

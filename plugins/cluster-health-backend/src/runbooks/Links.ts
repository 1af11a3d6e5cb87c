import {
  ObjectRef,
  RunbookLink,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { fillRunbookUrl, LinkedIncident } from '@cluster-health/engine';
import { LiveSettings } from '../config/LiveSettings';

/** Absolute links, which work from a notification as well as from a page. */
export class Links {
  /** The plugin's page in the portal. */
  readonly portal: string;

  constructor(
    appBaseUrl: string,
    private readonly settings: LiveSettings,
  ) {
    this.portal = `${appBaseUrl.replace(/\/+$/, '')}/cluster-health`;
  }

  /** The team's own runbook, else the portal's with the incident's names filled in. */
  runbook(incident: LinkedIncident & { runbookId: string }): RunbookLink {
    const id = incident.runbookId;
    const url = this.teamRunbook(incident);
    return {
      id,
      url: url ?? this.portalRunbook(id, { incident: incident.id }),
    };
  }

  /** For what is not a stored incident: the portal's link carries the runbook's values itself. */
  runbookAbout(
    subject: Partial<Omit<LinkedIncident, 'cluster'>> & {
      object?: ObjectRef;
      runbook: { id: string };
      runbookValues?: Record<string, string>;
    },
    cluster: string,
  ): RunbookLink {
    const { id } = subject.runbook;
    const context = this.settings.entryOf(cluster)?.kubectlContext ?? cluster;
    const values = Object.entries({
      ...subject.runbookValues,
      ...(context && { context }),
    }).map(([name, value]) => [`value.${name}`, value]);
    const team = this.teamRunbook({
      id: '',
      check: id,
      severity: 'info',
      cause: subject.object ?? { kind: '', name: '' },
      ...subject,
      cluster,
    });
    return {
      id,
      url: team ?? this.portalRunbook(id, Object.fromEntries(values)),
    };
  }

  teamRunbook(incident: LinkedIncident): string | undefined {
    const template = this.settings.runbookUrlOf(
      incident.cluster,
      incident.check,
    );
    return template && fillRunbookUrl(template, incident);
  }

  portalRunbook(id: string, query: Record<string, string>): string {
    return `${this.portal}/runbooks/${encodeURIComponent(id)}?${new URLSearchParams(query)}`;
  }
}

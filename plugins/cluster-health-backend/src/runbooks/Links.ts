import { RunbookLink } from '@cluster-health/backstage-plugin-cluster-health-common';
import { fillRunbookUrl, LinkedIncident } from '../config/fillRunbookUrl';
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

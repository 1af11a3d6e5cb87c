import { ConflictError } from '@backstage/errors';
import {
  AcknowledgementRequest,
  Muting,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Context } from '../Context';
import { StoredIncident } from '../database/StoredIncident';
import { Access } from '../permissions/Access';
import { isoTime } from '../util/time';
import { AcknowledgementStore } from './AcknowledgementStore';
import { actorOf } from './actorOf';
import { readAcknowledgementRequest } from './requests';

/** Says who is on an open incident. It holds back no notification: a silence does. */
export class Acknowledgements {
  private readonly store: AcknowledgementStore;

  constructor(private readonly context: Context) {
    this.store = new AcknowledgementStore(context.db);
  }

  async put(
    access: Access,
    incidentId: string,
    body: AcknowledgementRequest,
  ): Promise<Muting> {
    const incident = await this.openIncident(access, incidentId);
    const now = Date.now();
    const { comment, until } = readAcknowledgementRequest(body, now);
    const acknowledgement = {
      by: actorOf(access),
      comment,
      at: isoTime(now),
      ...(until !== undefined && { until: isoTime(until) }),
    };
    await this.store.put(incident.id, acknowledgement);
    this.context.signal.changed();
    return acknowledgement;
  }

  async withdraw(access: Access, incidentId: string): Promise<void> {
    await this.openIncident(access, incidentId);
    await this.store.withdraw(incidentId, {
      by: actorOf(access),
      now: Date.now(),
    });
    this.context.signal.changed();
  }

  private async openIncident(
    access: Access,
    id: string,
  ): Promise<StoredIncident> {
    const { incident } = await this.context.history.authorized(
      access,
      'silence',
      id,
    );
    if (incident.resolvedAt === undefined) return incident;
    throw new ConflictError('The incident is already resolved');
  }
}

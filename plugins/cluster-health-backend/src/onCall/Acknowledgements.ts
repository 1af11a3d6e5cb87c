import {
  AcknowledgementRequest,
  Muting,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Context } from '../context/Context';
import { Access } from '../permissions/Access';
import { AcknowledgementStore } from '../silences/AcknowledgementStore';
import { actorOf } from '../silences/actorOf';
import { isoTime } from '../util/time';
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
    await this.context.history.authorized(access, 'silence', incidentId);
    const now = Date.now();
    const { comment, until } = readAcknowledgementRequest(body, now);
    const acknowledgement = {
      by: actorOf(access),
      comment,
      at: isoTime(now),
      ...(until !== undefined && { until: isoTime(until) }),
    };
    await this.store.put(incidentId, acknowledgement, body.holder);
    this.context.signal.changed();
    return acknowledgement;
  }

  async withdraw(
    access: Access,
    incidentId: string,
    holder?: string,
  ): Promise<void> {
    await this.context.history.authorized(access, 'silence', incidentId);
    const by = actorOf(access);
    await this.store.withdraw(incidentId, { by, holder, now: Date.now() });
    this.context.signal.changed();
  }
}

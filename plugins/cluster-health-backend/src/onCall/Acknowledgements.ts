import {
  AcknowledgementRequest,
  Muting,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Context } from '../context/Context';
import { Access } from '../permissions/Access';
import { AcknowledgementStore } from '../silences/AcknowledgementStore';
import { isoTime } from '../util/time';
import { readUntil } from './readUntil';

/** Says who is on an open incident. It holds back no notification: a silence does. */
export class Acknowledgements {
  private readonly store: AcknowledgementStore;

  constructor(private readonly context: Context) {
    this.store = new AcknowledgementStore(context.db);
  }

  async put(
    access: Access,
    incidentId: string,
    { comment, until, holder }: AcknowledgementRequest,
  ): Promise<Muting> {
    await this.context.history.authorized(access, 'silence', incidentId);
    const now = Date.now();
    const acknowledgement = {
      by: access.actor,
      comment,
      at: isoTime(now),
      ...(until && { until: isoTime(readUntil(until, now)) }),
    };
    await this.store.put(incidentId, acknowledgement, holder);
    this.context.signal.changed();
    return acknowledgement;
  }

  async withdraw(
    access: Access,
    incidentId: string,
    holder?: string,
  ): Promise<void> {
    await this.context.history.authorized(access, 'silence', incidentId);
    const by = access.actor;
    await this.store.withdraw(incidentId, { by, holder, now: Date.now() });
    this.context.signal.changed();
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { Context } from './context/Context';
import { AlertmanagerChannel } from './notifications/alertmanager/AlertmanagerChannel';
import { Channel } from './notifications/Channel';
import { Dispatcher } from './notifications/Dispatcher';
import { BackstageChannel } from './notifications/inbox/BackstageChannel';
import { NotifierChannel } from './notifications/inbox/NotifierChannel';
import { People } from './notifications/inbox/People';
import { SECOND } from './util/time';

const STOP_TIMEOUT_MS = 5 * SECOND;

/** Runs every channel for as long as the backend does. One that config leaves off sends nothing. */
export function scheduleNotifications(context: Context): void {
  const { extensions, lifecycle, metrics } = context;
  const { portal } = context.links;
  const channels: Channel[] = [
    new BackstageChannel({ ...context, people: new People(context), portal }),
    new AlertmanagerChannel(context),
    ...extensions.notifiers.map(each => new NotifierChannel(each, portal)),
  ];

  const failures = metrics.createCounter('cluster_health.delivery.failures', {
    description: 'Attempts to notify through a channel that failed',
  });

  const stopping = new AbortController();
  let runs: Promise<void>[] = [];
  lifecycle.addStartupHook(() => {
    runs = channels.map(channel => {
      const count = (by: number) => failures.add(by, { channel: channel.id });
      // A series that starts at its first failure would show no increase.
      count(0);
      return new Dispatcher(channel, context, () => count(1)).run(
        stopping.signal,
      );
    });
  });
  lifecycle.addShutdownHook(async () => {
    stopping.abort();
    await Promise.race([
      Promise.all(runs),
      sleep(STOP_TIMEOUT_MS, undefined, { ref: false }),
    ]);
  });
}

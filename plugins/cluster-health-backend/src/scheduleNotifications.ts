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
  const { extensions, lifecycle } = context;
  const { portal } = context.links;
  const channels: Channel[] = [
    new BackstageChannel({ ...context, people: new People(context), portal }),
    new AlertmanagerChannel(context),
    ...extensions.notifiers.map(each => new NotifierChannel(each, portal)),
  ];

  const stopping = new AbortController();
  let runs: Promise<void>[] = [];
  lifecycle.addStartupHook(() => {
    runs = channels.map(channel =>
      new Dispatcher(channel, context).run(stopping.signal),
    );
  });
  lifecycle.addShutdownHook(async () => {
    stopping.abort();
    await Promise.race([
      Promise.all(runs),
      sleep(STOP_TIMEOUT_MS, undefined, { ref: false }),
    ]);
  });
}

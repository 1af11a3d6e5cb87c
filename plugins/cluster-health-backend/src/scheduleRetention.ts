import { Context } from './context/Context';
import { deleteHistory } from './database/deleteHistory';
import { DAY } from './util/time';

export function scheduleRetention({
  scheduler,
  db,
  settings,
}: Context): Promise<void> {
  return scheduler.scheduleTask({
    id: 'retention',
    frequency: { hours: 1 },
    initialDelay: { minutes: 2 },
    timeout: { minutes: 30 },
    fn: () =>
      deleteHistory(
        db,
        Date.now() - settings.current.history.retentionDays * DAY,
      ),
  });
}

import { Settings } from '@cluster-health/engine';

export type NotificationSettings = Settings['notifications'];
export type AlertmanagerSettings = NonNullable<
  NotificationSettings['alertmanager']
>;

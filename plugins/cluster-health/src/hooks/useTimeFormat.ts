import { useApiHolder } from '@backstage/core-plugin-api';
import { appLanguageApiRef } from '@backstage/core-plugin-api/alpha';
import { TimeFormat, timeFormat } from '../util/timeFormat';

/** Formats times in the portal's language. */
export function useTimeFormat(): TimeFormat {
  return timeFormat(
    useApiHolder().get(appLanguageApiRef)?.getLanguage().language ?? 'en',
  );
}

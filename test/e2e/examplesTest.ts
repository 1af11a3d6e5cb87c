import { Portal } from '@cluster-health/scripts';
import { test as base } from '@playwright/test';

/** Tests share a portal with the example fleet, since it has every status and most kinds of incident. */
export const test = base.extend<object, { examples: Portal }>({
  examples: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const portal = await Portal.start();
      await use(portal);
      await portal.stop();
    },
    { scope: 'worker', timeout: 200_000 },
  ],
  baseURL: ({ examples }, use) => use(examples.url),
});

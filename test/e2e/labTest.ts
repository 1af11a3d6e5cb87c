import { test as base } from '@playwright/test';
import { LabPortal } from './LabPortal';

/** Tests share one LabPortal, so each repairs what it breaks. After a failure Playwright starts a fresh one. */
export const test = base.extend<object, { site: LabPortal }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const site = await LabPortal.start();
      await use(site);
      await site.stop();
    },
    { scope: 'worker', timeout: 400_000 },
  ],
  baseURL: async ({ site }, use, info) => {
    await use(site.portal.url);
    if (info.status !== info.expectedStatus)
      console.error(site.portal.server.output);
  },
  // A page cannot tell why a request failed, but the browser can.
  page: async ({ page }, use, info) => {
    const failed: string[] = [];
    page.on('requestfailed', request =>
      failed.push(
        `${request.method()} ${request.url()}: ${request.failure()?.errorText}`,
      ),
    );
    await use(page);
    if (info.status !== info.expectedStatus) console.error(failed.join('\n'));
  },
});

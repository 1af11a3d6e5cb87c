import type { LaunchOptions, Page } from '@playwright/test';

/** `./dev` finds or installs a browser, and names it in CHROMIUM. */
export const browserOptions: LaunchOptions = {
  executablePath: process.env.CHROMIUM,
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost',
  ],
};

/** Opens a page of a portal, by way of its guest sign-in if it shows one. */
export async function enterAsGuest(page: Page, path: string): Promise<void> {
  await page.goto(path);
  const enter = page.getByRole('button', { name: 'Enter' });
  const sidebar = page
    .getByRole('navigation', { name: 'sidebar nav' })
    .or(page.getByTestId('mobile-sidebar-root'));
  await enter.or(sidebar).waitFor({ state: 'attached' });
  if (await enter.isVisible()) await enter.click();
  await sidebar.waitFor({ state: 'attached' });
}

import { expect, type Locator, type Page } from '@playwright/test';

export function clusterCard(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

/** A card's status badge, which comes before the icons of its lines. */
export function statusOf(card: Locator): Locator {
  return card.getByText(/^(Healthy|Warning|Critical|Unknown)$/).first();
}

/** The panel of the incident whose title holds `words`. */
export function incidentPanel(page: Page, words: string): Locator {
  return page.getByRole('region', { name: words });
}

export function runbookLink(within: Locator): Locator {
  return within.getByRole('link', { name: 'Runbook', exact: true });
}

export function healthTab(page: Page): Locator {
  return page.locator('a[href$="/health"]').first();
}

/**
 * Waits on Backstage's notifications page for one row with `words`, which also shows `text`.
 * That page never polls, and misses a signal sent while it connects, so it is reloaded.
 */
export async function awaitNotification(
  page: Page,
  words: string,
  text = words,
): Promise<Locator> {
  const rows = page.getByRole('row').filter({ hasText: words });
  await expect(async () => {
    await page.goto('/notifications');
    await expect(rows.first()).toContainText(text, { timeout: 10_000 });
  }).toPass({ timeout: 90_000 });
  await expect(rows).toHaveCount(1);
  return rows;
}

export async function mute(
  incident: Locator,
  action: 'Acknowledge' | 'Silence',
  comment: string,
): Promise<void> {
  await incident.getByRole('button', { name: action, exact: true }).click();
  const dialog = incident.page().getByRole('dialog', { name: action });
  await dialog.getByRole('textbox', { name: /Comment/ }).fill(comment);
  await dialog.getByRole('button', { name: action }).click();
}

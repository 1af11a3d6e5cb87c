import { defineConfig } from '@playwright/test';
import { browserOptions } from './e2e/browser';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  // One worker, so that all tests share one control plane and one portal.
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 240_000,
  expect: { timeout: 90_000 },
  use: {
    launchOptions: browserOptions,
    actionTimeout: 60_000,
    viewport: { width: 1400, height: 1000 },
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
  },
});

import { setTimeout as sleep } from 'node:timers/promises';

/** Tries `attempt` until it stops throwing; after `timeoutMs`, throws its last error. */
export async function waitFor<T>(
  attempt: () => T | Promise<T>,
  timeoutMs = 60_000,
): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

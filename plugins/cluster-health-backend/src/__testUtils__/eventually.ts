import { setTimeout as sleep } from 'node:timers/promises';

/** Tries until `attempt` stops throwing. */
export async function eventually(attempt, deadline = Date.now() + 30_000) {
  try {
    return await attempt();
  } catch (error) {
    if (Date.now() > deadline) throw error;
    await sleep(25);
    return eventually(attempt, deadline);
  }
}

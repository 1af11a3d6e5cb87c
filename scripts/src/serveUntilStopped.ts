import { Portal, type PortalOptions } from './Portal';

const DEFAULT_PORT = 7007;

/**
 * Runs the portal for a person, until Ctrl-C or SIGTERM. Ending this process is what stops the
 * servers: each kills its own children on `exit`, even those that are still starting.
 */
export async function serveUntilStopped(
  prepare: () => Promise<{ config: PortalOptions['config']; note: string }>,
): Promise<never> {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => process.exit(0));
  }
  try {
    const { config, note } = await prepare();
    console.error('dev: starting the portal');
    const port = Number(process.env.PORT) || DEFAULT_PORT;
    const portal = await Portal.start({ config, port, echo: true });
    console.log(
      `\nOpen ${portal.url}/cluster-health\n${note}\nCtrl-C stops it.\n`,
    );
    await portal.server.ended;
    console.error('dev: the backend stopped.');
  } catch (error) {
    console.error(`dev: ${error instanceof Error ? error.message : error}`);
  }
  return process.exit(1);
}

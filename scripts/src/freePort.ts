import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** A caller may take several ports before it binds any, and the system can offer one twice. */
const given = new Set<number>();

/** A port that nothing on loopback listens on: `preferred` if it is free, else any. */
export async function freePort(preferred = 0): Promise<number> {
  const server = createServer().listen(preferred, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch (error) {
    if (preferred === 0) throw error;
    return freePort();
  }
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  if (preferred === 0 && given.has(port)) return freePort();
  given.add(port);
  return port;
}

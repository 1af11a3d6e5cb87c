import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Below those that the system gives to any program that asks, as it might before the caller has bound its own. */
const PORTS = { from: 20_000, to: 30_000 };

async function isFree(port: number): Promise<boolean> {
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch {
    return false;
  }
  await once(server.close(), 'close');
  return true;
}

/** Holds the UDP port of that number until this process ends, so that no other caller is given it, in any process. */
async function claim(port: number): Promise<boolean> {
  const socket = createSocket('udp4').unref().bind(port, '127.0.0.1');
  try {
    await once(socket, 'listening');
    return true;
  } catch (error) {
    socket.close();
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    return false;
  }
}

/** A port that nothing on loopback listens on: `preferred` if it is free, else any. */
export async function freePort(preferred = 0): Promise<number> {
  if (preferred && (await isFree(preferred))) return preferred;
  const port = randomInt(PORTS.from, PORTS.to);
  return (await claim(port)) && (await isFree(port)) ? port : freePort();
}

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import * as net from 'node:net';
import { SECOND } from '../../../core/time';
import { Deadline } from '../queue/Deadline';
import { ClusterConnection, ClusterCredentials } from './ClusterConnection';
import { displayUrl, explainNetworkError } from './explain';
import { network } from './network';
import { proxyFromEnvironment } from './proxyFromEnvironment';
import { messageOf, ReadError } from './ReadError';

const KEEP_ALIVE = 15 * SECOND;

interface Address {
  host: string;
  port: number;
}

function addressOf({ hostname, port, protocol }: URL): Address {
  const usual = { 'https:': 443, 'http:': 80 }[protocol] ?? 1080;
  return {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || usual,
  };
}

async function authorities({
  caData,
  caFile,
}: ClusterConnection): Promise<string | undefined> {
  if (caData)
    return caData.includes('-----BEGIN')
      ? caData
      : Buffer.from(caData, 'base64').toString();
  if (!caFile) return undefined;
  return readFile(caFile, 'utf8').catch(error => {
    throw new ReadError(
      `Could not read the cluster’s certificate authority file: ${messageOf(error)}`,
    );
  });
}

async function httpTunnel(
  proxy: URL,
  server: URL,
  signal: AbortSignal,
): Promise<net.Socket> {
  const target = `${server.hostname}:${addressOf(server).port}`;
  const login = `${decodeURIComponent(proxy.username)}:${decodeURIComponent(proxy.password)}`;
  const request = network[
    proxy.protocol === 'https:' ? 'https' : 'http'
  ].request({
    ...addressOf(proxy),
    method: 'CONNECT',
    path: target,
    agent: false,
    signal,
    ...(!net.isIP(addressOf(proxy).host) && { servername: proxy.hostname }),
    headers: {
      host: target,
      ...(proxy.username && {
        'proxy-authorization': `Basic ${Buffer.from(login).toString('base64')}`,
      }),
    },
  });
  const [{ statusCode }, socket] = (await once(request.end(), 'connect')) as [
    IncomingMessage,
    net.Socket,
  ];
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new ReadError(
    `The proxy at ${displayUrl(proxy.href)} answered ${statusCode} when asked for ${target}. Check its login and its rules, and that the API server is up.`,
  );
}

async function socksTunnel(
  proxy: URL,
  server: URL,
  timeout: number,
): Promise<net.Socket> {
  const { SocksClient } = require('socks') as typeof import('socks');
  const { socket } = await SocksClient.createConnection({
    command: 'connect',
    destination: addressOf(server),
    timeout,
    proxy: {
      ...addressOf(proxy),
      type: 5,
      userId: decodeURIComponent(proxy.username) || undefined,
      password: decodeURIComponent(proxy.password) || undefined,
    },
  });
  return socket;
}

async function tunnel(
  proxyUrl: string,
  server: URL,
  signal: AbortSignal,
  timeoutMs: number,
): Promise<net.Socket> {
  if (!/^(https?|socks5h?):\/\//.test(proxyUrl) || !URL.canParse(proxyUrl)) {
    throw new ReadError(
      'The proxy’s address must be a URL that begins with http://, https:// or socks5://.',
    );
  }
  const proxy = new URL(proxyUrl);
  try {
    return await (proxy.protocol.startsWith('socks')
      ? socksTunnel(proxy, server, timeoutMs)
      : httpTunnel(proxy, server, signal));
  } catch (error) {
    throw explainNetworkError(
      signal.aborted ? { code: 'ETIMEDOUT' } : error,
      `The proxy at ${displayUrl(proxyUrl)}`,
      text => text,
    );
  }
}

/** Opens a connection to the API server: through the proxy if there is one, and with TLS for `https:`. */
export async function dial(
  connection: ClusterConnection,
  { cert, key }: ClusterCredentials,
  options: { protocols: string[]; timeoutMs: number; signal: AbortSignal },
): Promise<net.Socket> {
  const server = new URL(connection.server);
  const { host, port } = addressOf(server);
  const proxyUrl =
    connection.proxyUrl ||
    (server.protocol === 'https:' && proxyFromEnvironment({ host, port }));
  const ca = await authorities(connection);
  const attempt = new AbortController();
  const { signal } = attempt;
  const giveUp = () => attempt.abort();
  const deadline = new Deadline(
    options.signal.aborted ? 0 : options.timeoutMs,
    giveUp,
  );
  options.signal.addEventListener('abort', giveUp);
  let socket: net.Socket | undefined;
  try {
    socket = proxyUrl
      ? await tunnel(proxyUrl, server, signal, options.timeoutMs)
      : net.connect(port, host);
    // Whoever uses the socket learns of an error through its request.
    socket.on('error', () => {});
    if (socket.connecting) await once(socket, 'connect', { signal });
    socket.setKeepAlive(true, KEEP_ALIVE).setNoDelay(true);
    if (server.protocol === 'http:') return socket;

    const name = connection.tlsServerName || host;
    socket = network.tls.connect({
      socket,
      host: name,
      servername: net.isIP(name) ? undefined : name,
      ca,
      // As for kubectl, the authority may be an intermediate, or the server's own certificate.
      allowPartialTrustChain: true,
      cert,
      key,
      ...(connection.skipTLSVerify && { rejectUnauthorized: false }),
      ALPNProtocols: options.protocols,
    });
    socket.on('error', () => {});
    await once(socket, 'secureConnect', { signal });
    return socket;
  } catch (error) {
    socket?.destroy();
    throw signal.aborted && !(error instanceof ReadError)
      ? Object.assign(new Error('timed out'), { code: 'ETIMEDOUT' })
      : error;
  } finally {
    deadline.cancel();
    options.signal.removeEventListener('abort', giveUp);
  }
}

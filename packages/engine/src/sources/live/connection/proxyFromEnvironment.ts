import { BlockList, isIP } from 'node:net';

const ALWAYS_DIRECT = ['127.0.0.0/8', '::1'];

function isInRange(host: string, range: string): boolean {
  const family = (ip: string) => (isIP(ip) === 6 ? 'ipv6' : 'ipv4');
  const [, address = '', bits] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  const width = isIP(address) === 6 ? 128 : 32;
  if (!isIP(address) || Number(bits) > width) return false;
  const list = new BlockList();
  list.addSubnet(address, Number(bits ?? width), family(address));
  return list.check(host, family(host));
}

/** `example.com` covers that name and those below it; `.example.com` and `*.example.com`, only those below. */
function isInDomain(host: string, domain: string): boolean {
  return host === domain || host.endsWith(domain.replace(/^(\*?\.)?/, '.'));
}

function covers(entry: string, host: string, port: number): boolean {
  if (entry === '*') return true;
  const [, name = entry, onlyPort] =
    /^\[(.+)\]:(\d+)$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (!name || (onlyPort && Number(onlyPort) !== port)) return false;
  return isIP(host) ? isInRange(host, name) : isInDomain(host, name);
}

/**
 * The proxy that kubectl would take to an `https:` server, by Go's rules for
 * HTTPS_PROXY and NO_PROXY. Node's own rules know no CIDR ranges.
 */
export function proxyFromEnvironment(
  { host, port }: { host: string; port: number },
  env: Record<string, string | undefined> = process.env,
): string | undefined {
  const proxy = env.HTTPS_PROXY || env.https_proxy;
  if (!proxy || host === 'localhost') return undefined;
  const listed = (env.NO_PROXY || env.no_proxy || '').toLowerCase().split(',');
  const direct = [...ALWAYS_DIRECT, ...listed];
  if (direct.some(entry => covers(entry.trim(), host, port))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

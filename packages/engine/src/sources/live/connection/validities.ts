import { X509Certificate } from 'node:crypto';
import type { Socket } from 'node:net';
import type { DetailedPeerCertificate, TLSSocket } from 'node:tls';
import { Probes, Validity } from '../../../core/Probes';
import { fields, number } from '../../../core/shape';
import { HOUR, SECOND } from '../../../core/time';
import { ClusterCredentials } from './ClusterConnection';

const claims = fields({ exp: number, iat: number, nbf: number });
/** The last moment of the year 9999, by which a certificate says that it never ends. */
const NEVER = 253_402_300_799_000;

function validity(notBefore: number, notAfter: number): Validity | undefined {
  return Number.isFinite(notBefore) && notAfter > 0 && notAfter < NEVER
    ? { notBefore: Math.max(0, Math.min(notBefore, notAfter)), notAfter }
    : undefined;
}

export function firstToEnd<T extends Validity>(
  all: readonly (T | undefined)[],
): T | undefined {
  return all
    .filter(each => each !== undefined)
    .sort((a, b) => a.notAfter - b.notAfter)[0];
}

/** Of the server's certificate, and of the first to end among those that vouch for it. */
export function peerValidities(socket: Socket): Probes['certificates'] {
  const chain = new Set<DetailedPeerCertificate>();
  let next = (socket as Partial<TLSSocket>).getPeerCertificate?.(true);
  // A root is its own issuer.
  for (; next && !chain.has(next); next = next.issuerCertificate)
    chain.add(next);
  const [serving, ...issuers] = [...chain].map(each =>
    validity(Date.parse(each.valid_from), Date.parse(each.valid_to)),
  );
  return chain.size ? { serving, authority: firstToEnd(issuers) } : undefined;
}

/** Nothing for a token that is no JWT, or that never ends. */
export function tokenValidity(token = ''): Validity | undefined {
  try {
    const payload = Buffer.from(token.split('.')[1], 'base64url').toString();
    const { exp = 0, iat, nbf = iat } = claims(JSON.parse(payload));
    const notAfter = exp * SECOND;
    return validity(
      nbf === undefined ? notAfter - HOUR : nbf * SECOND,
      notAfter,
    );
  } catch {
    return undefined;
  }
}

function certificateValidity(pem: string): Validity | undefined {
  try {
    const { validFrom, validTo } = new X509Certificate(pem);
    return validity(Date.parse(validFrom), Date.parse(validTo));
  } catch {
    return undefined;
  }
}

/** Nothing for credentials whose source says when to ask again, since it renews them. */
export function credentialValidity({
  token,
  cert,
  headers,
  expiresAt,
}: ClusterCredentials): Probes['credential'] {
  if (expiresAt !== undefined) return undefined;
  const ofToken = tokenValidity(token ?? headers?.Authorization);
  const ofCertificate = cert ? certificateValidity(cert) : undefined;
  return firstToEnd<NonNullable<Probes['credential']>>([
    ofToken && { ...ofToken, type: 'token' },
    ofCertificate && { ...ofCertificate, type: 'certificate' },
  ]);
}

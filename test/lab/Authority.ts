import * as x509 from '@peculiar/x509';
import { KeyObject, randomBytes, webcrypto } from 'node:crypto';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY = 24 * 3600_000;
const crypto = webcrypto as Crypto;

/** In PEM. */
export interface KeyPair {
  cert: string;
  key: string;
}

function newKeys(): Promise<CryptoKeyPair> {
  return crypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
}

function keyToPem({ privateKey }: CryptoKeyPair): string {
  return KeyObject.from(privateKey)
    .export({ type: 'sec1', format: 'pem' })
    .toString();
}

/** In days from now. */
type Life = [from: number, to: number];

function validity([from, to]: Life = [-1, 365]) {
  return {
    serialNumber: `01${randomBytes(8).toString('hex')}`,
    notBefore: new Date(Date.now() + from * DAY),
    notAfter: new Date(Date.now() + to * DAY),
    signingAlgorithm: ALGORITHM,
  };
}

/** A PEM certificate request, as a kubelet makes for its serving certificate. */
export async function nodeCertificateRequest(node: string): Promise<string> {
  const request = await x509.Pkcs10CertificateRequestGenerator.create(
    {
      name: `O=system:nodes, CN=system:node:${node}`,
      keys: await newKeys(),
      signingAlgorithm: ALGORITHM,
      extensions: [
        new x509.SubjectAlternativeNameExtension([
          { type: 'dns', value: node },
        ]),
      ],
    },
    crypto,
  );
  return request.toString('pem');
}

/** A throw-away certificate authority. */
export class Authority implements KeyPair {
  /** A root, or with `parent` an intermediate. */
  static async create(
    name: string,
    parent?: Authority,
    life?: Life,
  ): Promise<Authority> {
    const keys = await newKeys();
    const { keyCertSign, digitalSignature } = x509.KeyUsageFlags;
    const certificate = await x509.X509CertificateGenerator.create(
      {
        ...validity(life),
        subject: `CN=${name}`,
        issuer: parent?.subject ?? `CN=${name}`,
        publicKey: keys.publicKey,
        signingKey: parent?.signingKey ?? keys.privateKey,
        extensions: [
          new x509.BasicConstraintsExtension(true, undefined, true),
          new x509.KeyUsagesExtension(keyCertSign | digitalSignature, true),
        ],
      },
      crypto,
    );
    return new Authority(
      certificate.toString('pem'),
      keyToPem(keys),
      certificate.subject,
      keys.privateKey,
    );
  }

  private constructor(
    readonly cert: string,
    readonly key: string,
    private readonly subject: string,
    private readonly signingKey: CryptoKey,
  ) {}

  /** A certificate that serves on loopback, and that identifies a client as `commonName`. */
  async issue(commonName: string, life?: Life): Promise<KeyPair> {
    const keys = await newKeys();
    const { serverAuth, clientAuth } = x509.ExtendedKeyUsage;
    const certificate = await x509.X509CertificateGenerator.create(
      {
        ...validity(life),
        subject: `CN=${commonName}`,
        issuer: this.subject,
        publicKey: keys.publicKey,
        signingKey: this.signingKey,
        extensions: [
          new x509.ExtendedKeyUsageExtension([serverAuth, clientAuth]),
          new x509.SubjectAlternativeNameExtension([
            { type: 'ip', value: '127.0.0.1' },
            { type: 'dns', value: 'localhost' },
          ]),
        ],
      },
      crypto,
    );
    return { cert: certificate.toString('pem'), key: keyToPem(keys) };
  }
}

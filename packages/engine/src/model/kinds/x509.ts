import { X509Certificate } from 'node:crypto';

interface Authority {
  subject: string;
  notBefore: string;
  notAfter: string;
}

interface RequestedIdentity {
  commonName?: string;
  organizations: string[];
  names: string[];
}

const OID = {
  commonName: '2.5.4.3',
  organization: '2.5.4.10',
  extensionRequest: '1.2.840.113549.1.9.14',
  subjectAltName: '2.5.29.17',
};

function derBlocks(base64Pem: string): Buffer[] {
  const pem = Buffer.from(base64Pem, 'base64').toString('latin1');
  return [...pem.matchAll(/-----BEGIN [A-Z ]+-----([^-]+)-----END/g)].map(
    ([, body]) => Buffer.from(body, 'base64'),
  );
}

/** The certificates of a `caBundle`; none if any cannot be read, since that one may be valid. */
export function readCaBundle(base64Pem: string): Authority[] {
  try {
    return derBlocks(base64Pem).map(der => {
      const certificate = new X509Certificate(der);
      return {
        subject: (certificate.subject ?? '').replaceAll('\n', ', '),
        notBefore: new Date(certificate.validFrom).toISOString(),
        notAfter: new Date(certificate.validTo).toISOString(),
      };
    });
  } catch {
    return [];
  }
}

/** Whom a PKCS#10 request asks a certificate for. */
export function readRequest(base64Pem: string): RequestedIdentity | undefined {
  // Loaded on first use: most inputs hold no request, and the CLI must start fast.
  const { AsnConvert } =
    require('@peculiar/asn1-schema') as typeof import('@peculiar/asn1-schema');
  const { CertificationRequest } =
    require('@peculiar/asn1-csr') as typeof import('@peculiar/asn1-csr');
  const { Extensions, SubjectAlternativeName } =
    require('@peculiar/asn1-x509') as typeof import('@peculiar/asn1-x509');
  try {
    const { subject, attributes } = AsnConvert.parse(
      derBlocks(base64Pem)[0],
      CertificationRequest,
    ).certificationRequestInfo;
    const parts = [...subject].flatMap(part => [...part]);
    const valuesOf = (oid: string) =>
      parts.filter(part => part.type === oid).map(part => `${part.value}`);
    const names = [...(attributes ?? [])]
      .filter(attribute => attribute.type === OID.extensionRequest)
      .flatMap(({ values }) => [...AsnConvert.parse(values[0], Extensions)])
      .filter(extension => extension.extnID === OID.subjectAltName)
      .flatMap(({ extnValue }) => [
        ...AsnConvert.parse(extnValue, SubjectAlternativeName),
      ])
      .flatMap(each => each.dNSName ?? each.iPAddress ?? []);
    return {
      commonName: valuesOf(OID.commonName)[0],
      organizations: valuesOf(OID.organization),
      names,
    };
  } catch {
    return undefined;
  }
}

import { evidence } from '../../core/evidence';
import { Validity } from '../../core/Probes';
import { ref } from '../../core/refs';
import { DAY, isoTime } from '../../core/time';
import { expiryCheck, Renewable } from '../../model/expiryCheck';
import { overdueFrom } from '../../model/overdueFrom';

/** Something that a connection to the API server rests on. */
function part(
  validity: Validity | undefined,
  about: Pick<Renewable, 'what' | 'object' | 'effect' | 'values'>,
): Renewable[] {
  if (!validity) return [];
  const { notBefore, notAfter } = validity;
  const overdueAt = overdueFrom(validity);
  const refine: Renewable['refine'] = isOver => ({
    severity: isOver ? 'critical' : 'warning',
    evidence: [
      evidence(
        about.object,
        `Valid from ${isoTime(notBefore)} to ${isoTime(notAfter)}`,
      ),
    ],
    since: Math.max(notBefore, overdueAt),
  });
  return [{ ...about, notAfter, overdueAt, refine }];
}

const REFUSED =
  'every client that verifies it refuses to connect, kubelets and controllers too';

const apiServerCertificateExpiring = expiryCheck({
  id: 'apiserver-certificate-expiring',
  finds:
    "Warning. The API server's serving certificate or its CA ends soon. Critical once it has ended.",
  graceSeconds: 0,
  list: ({ probes: { certificates } }) => [
    ...part(certificates?.serving, {
      what: "The API server's serving certificate",
      object: ref('Component', 'kube-apiserver'),
      effect: REFUSED,
      values: { case: 'serving' },
    }),
    ...part(certificates?.authority, {
      what: "The API server's certificate authority",
      object: ref('Component', 'cluster-ca'),
      effect: REFUSED,
      values: { case: 'authority' },
    }),
  ],
});

/** A credential of hours is always about to end, which is no news until its renewal is late. */
function isRotating(validity: Validity, now: number): boolean {
  return (
    validity.notAfter - validity.notBefore < DAY && now < overdueFrom(validity)
  );
}

const credentialExpiring = expiryCheck({
  id: 'credential-expiring',
  finds:
    "Warning. The same of Cluster Health's own token or client certificate, unless a login renews it.",
  // A token file is read again only each minute.
  graceSeconds: 120,
  list({ probes: { credential }, now }) {
    if (!credential || isRotating(credential, now)) return [];
    const isToken = credential.type === 'token';
    return part(credential, {
      what: `Cluster Health's own ${isToken ? 'token' : 'client certificate'}`,
      object: ref('Component', 'cluster-health'),
      effect:
        'Cluster Health cannot read this cluster, and its faults go unseen',
      values: { case: isToken ? 'token' : 'certificate' },
    });
  },
});

export const connectionExpiries = [
  apiServerCertificateExpiring,
  credentialExpiring,
];

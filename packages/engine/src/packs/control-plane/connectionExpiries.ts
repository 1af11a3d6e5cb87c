import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Ending, ExpirySource } from '../../core/ExpirySource';
import { Finding } from '../../core/Finding';
import { Validity } from '../../core/Probes';
import { ObjectRef, ref } from '../../core/refs';
import { DAY, formatMoment, isoTime } from '../../core/time';
import { overdueFrom } from '../../model/overdueFrom';

/** Something that a connection to the API server rests on. */
interface Part {
  validity?: Validity;
  what: string;
  object: ObjectRef;
  /** The runbook's case. */
  id: string;
  effect: string;
}

function serverParts({ probes: { certificates } }: ClusterView): Part[] {
  const effect =
    'every client that verifies it refuses to connect, kubelets and controllers too';
  return [
    {
      id: 'serving',
      validity: certificates?.serving,
      what: "The API server's serving certificate",
      object: ref('Component', 'kube-apiserver'),
      effect,
    },
    {
      id: 'authority',
      validity: certificates?.authority,
      what: "The API server's certificate authority",
      object: ref('Component', 'cluster-ca'),
      effect,
    },
  ];
}

function credentialParts({ probes: { credential } }: ClusterView): Part[] {
  const isToken = credential?.type === 'token';
  return [
    {
      id: isToken ? 'token' : 'certificate',
      validity: credential,
      what: `Cluster Health's own ${isToken ? 'token' : 'client certificate'}`,
      object: ref('Component', 'cluster-health'),
      effect:
        'Cluster Health cannot read this cluster, and its faults go unseen',
    },
  ];
}

/** A credential of hours is always about to end, which is no news until its renewal is late. */
function isRotating({ validity }: Part, now: number): boolean {
  return (
    validity !== undefined &&
    validity.notAfter - validity.notBefore < DAY &&
    now < overdueFrom(validity)
  );
}

function endingOf({ validity, what, object, id }: Part): Ending[] {
  if (!validity) return [];
  const { notAfter } = validity;
  const overdueAt = overdueFrom(validity);
  return [{ what, object, notAfter, overdueAt, values: { case: id } }];
}

function findingOf(part: Part, now: number): Finding[] {
  const { validity, what, object, id, effect } = part;
  if (!validity || now < overdueFrom(validity)) return [];
  const { notBefore, notAfter } = validity;
  const isOver = now > notAfter;
  const title = `${what} ${isOver ? 'expired' : 'expires'} at ${formatMoment(notAfter)}`;
  return [
    {
      object,
      severity: isOver ? 'critical' : 'warning',
      title,
      explanation: `${title}, and nothing has renewed it. From then on ${effect}.`,
      evidence: [
        evidence(
          object,
          `Valid from ${isoTime(notBefore)} to ${isoTime(notAfter)}`,
        ),
      ],
      since: Math.max(notBefore, overdueFrom(validity)),
      role: isOver ? undefined : 'symptom',
      values: { case: id },
    },
  ];
}

export const apiServerCertificateExpiring: Check = {
  id: 'apiserver-certificate-expiring',
  subject: 'certificates',
  finds: "Warning. The API server's serving certificate or its CA ends soon.",
  graceSeconds: 0,
  foresees: true,
  run: state => serverParts(state).flatMap(part => findingOf(part, state.now)),
};

export const credentialExpiring: Check = {
  id: 'credential-expiring',
  subject: 'certificates',
  finds:
    "Warning. The same of Cluster Health's own token or client certificate, unless a login renews it.",
  // A token file is read again only each minute.
  graceSeconds: 120,
  foresees: true,
  run: state =>
    credentialParts(state).flatMap(part => findingOf(part, state.now)),
};

export const connectionExpiries: ExpirySource[] = [
  {
    runbook: apiServerCertificateExpiring.id,
    list: state => serverParts(state).flatMap(endingOf),
  },
  {
    runbook: credentialExpiring.id,
    list: state =>
      credentialParts(state)
        .filter(part => !isRotating(part, state.now))
        .flatMap(endingOf),
  },
];

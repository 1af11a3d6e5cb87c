import { Complaint } from '../../core/Complaint';
import { ObjectOf } from '../../core/Kind';
import { changedAt, conditionOf, createdAt } from '../../core/objects';
import { ObjectRef, ref } from '../../core/refs';
import { fields, flag, text } from '../../core/shape';
import { DAY, formatMoment, timeOf } from '../../core/time';
import {
  complaintsOf,
  conditionComplaint,
  conventionalComplaints,
  neverTakenUp,
} from '../../model/conventions';
import { defineResource } from '../../model/defineResource';
import { Resource } from '../../model/kinds/resource';

export const GROUP = 'cert-manager.io';
const API = `${GROUP}/v1`;
const ACME = `acme.${GROUP}/v1`;
/** A poll keeps the certificates that end within this time, for the outlook. */
const SOON = 30 * DAY;

const issuerRef = fields({ group: text, kind: text, name: text });

const issuer = {
  apiVersion: API,
  read: 'poll',
  subject: 'certManager',
  spec: { ca: fields({ secretName: text }) },
} as const;

const issuerComplaints = (object: Resource) => [
  ...conventionalComplaints(object),
  ...neverTakenUp(object),
];

/** There are few, so all are kept. */
export const ClusterIssuer = defineResource(
  { ...issuer, kind: 'ClusterIssuer', namespaced: false },
  { complaints: issuerComplaints, unwell: undefined },
);
export const Issuer = defineResource(
  { ...issuer, kind: 'Issuer' },
  { complaints: issuerComplaints },
);
export type AnyIssuer = ObjectOf<typeof ClusterIssuer | typeof Issuer>;

/** The issuer may be another project's, in a group of its own. */
export function issuerOf({
  metadata,
  spec: { issuerRef: written },
}: Resource & { spec: { issuerRef: ReturnType<typeof issuerRef> } }):
  ObjectRef | undefined {
  const kind = written.kind || 'Issuer';
  const namespace = kind.includes('Cluster') ? undefined : metadata.namespace;
  return written.name
    ? ref(kind, written.name, namespace, written.group || GROUP)
    : undefined;
}

type Dated = Resource & { status: { notAfter?: string; renewalTime?: string } };

/** Ready stays true until the last moment, however long the renewal has been failing. */
function certificateComplaints(object: Dated, now: number): Complaint[] {
  if (object.metadata.deletionTimestamp) return conventionalComplaints(object);
  const notAfter = timeOf(object.status.notAfter);
  const renewsAt = timeOf(object.status.renewalTime);
  const unready = conditionOf(object, 'Ready', 'False');
  const issuing = conditionOf(object, 'Issuing');
  const failed = issuing?.status === 'False' ? issuing : undefined;
  const unattended = !issuing;
  if (notAfter !== undefined && notAfter <= now) {
    const fault = `expired at ${formatMoment(notAfter)}`;
    const { message } = failed ?? {};
    return [{ stage: 'failed', fault, message, since: notAfter, unattended }];
  }
  if (unready)
    return [
      {
        ...conditionComplaint(unready, 'unready'),
        fault: notAfter ? 'is not ready' : 'has not been issued',
        message: (failed ?? unready).message,
      },
    ];
  const isDue = renewsAt !== undefined && renewsAt <= now;
  if (notAfter === undefined || !(isDue || issuing))
    return neverTakenUp(object);
  return [
    {
      stage: 'changing',
      fault: `is not being renewed, and expires at ${formatMoment(notAfter)}`,
      message: failed?.message,
      since: isDue ? renewsAt : changedAt(issuing),
      unattended,
    },
  ];
}

export const Certificate = defineResource(
  {
    kind: 'Certificate',
    apiVersion: API,
    read: 'poll',
    subject: 'certManager',
    spec: { secretName: text, issuerRef },
    status: { notAfter: text, renewalTime: text },
  },
  {
    complaints: certificateComplaints,
    unwell: (object, now) =>
      (timeOf(object.status.notAfter) ?? Infinity) < now + SOON ||
      complaintsOf({ complaints: certificateComplaints }, object, now).length >
        0,
  },
);
export type Certificate = ObjectOf<typeof Certificate>;

export const CertificateRequest = defineResource(
  {
    kind: 'CertificateRequest',
    apiVersion: API,
    read: 'poll',
    spec: { issuerRef },
  },
  {
    complaints(request) {
      if (conditionOf(request, 'Ready', 'True')) return [];
      const refused =
        conditionOf(request, 'Denied', 'True') ??
        conditionOf(request, 'InvalidRequest', 'True');
      const ready = conditionOf(request, 'Ready');
      if (refused) return [conditionComplaint(refused, 'failed')];
      if (ready) {
        const stage = ready.reason === 'Failed' ? 'failed' : 'unready';
        return [conditionComplaint(ready, stage)];
      }
      const fault = conditionOf(request, 'Approved', 'True')
        ? 'has not been taken up by its issuer'
        : 'has not been approved';
      const since = createdAt(request);
      return since ? [{ stage: 'unready', fault, since }] : [];
    },
  },
);

/** Orders and challenges have no conditions. */
function acmeComplaints(
  object: Resource & { status: { processing?: boolean } },
): Complaint[] {
  if (object.metadata.deletionTimestamp) return conventionalComplaints(object);
  const { state, reason: message, processing } = object.status;
  const since = createdAt(object);
  if (state === 'valid' && processing)
    return [
      { stage: 'unready', fault: 'cannot be cleaned up', message, since },
    ];
  if (state === 'valid' || !(state || since)) return [];
  const failed = /^(invalid|errored|expired)$/.test(state ?? '');
  const fault = `is ${state || 'waiting for its turn'}`;
  return [{ stage: failed ? 'failed' : 'unready', fault, message, since }];
}

/** There is one for each certificate, and its request repeats most of its errors, so it is not polled. */
export const Order = defineResource(
  { kind: 'Order', apiVersion: ACME, read: 'follow', spec: { issuerRef } },
  { complaints: acmeComplaints },
);

export const Challenge = defineResource(
  {
    kind: 'Challenge',
    apiVersion: ACME,
    read: 'poll',
    spec: {
      issuerRef,
      type: text,
      solver: fields({
        http01: fields({
          ingress: fields({ class: text, ingressClassName: text }),
        }),
      }),
    },
    status: { presented: flag, processing: flag },
  },
  { complaints: acmeComplaints },
);

/** A step on the way to a certificate. */
export type Step = ObjectOf<
  typeof CertificateRequest | typeof Order | typeof Challenge
>;

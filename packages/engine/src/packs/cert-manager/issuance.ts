import { ClusterView } from '../../core/ClusterView';
import { Complaint } from '../../core/Complaint';
import { Evidence, evidence } from '../../core/evidence';
import { Kind, KubeObject } from '../../core/Kind';
import { byCreation } from '../../core/objects';
import { complaintsOf } from '../../model/conventions';
import { warningEvidence, warningsAbout } from '../../model/warnings';
import {
  Certificate,
  CertificateRequest,
  Challenge,
  Order,
  Step,
} from './kinds';

/** Each costs a live source a watch. */
const ORDERS_FOLLOWED = 5;

export const STEP_KINDS: Kind<Step>[] = [CertificateRequest, Order, Challenge];

export interface StuckStep {
  step: Step;
  complaint: Complaint;
  /** A Warning has the detail that a status redacts. */
  error?: string;
  evidence: Evidence[];
}

/** A certificate that waits, and the steps towards it that are stuck, the deepest first. */
export interface Issuance {
  certificate: Certificate;
  complaint: Complaint;
  steps: StuckStep[];
}

function stuckSteps(state: ClusterView): Map<string, StuckStep[]> {
  const steps = STEP_KINDS.flatMap(kind =>
    state.known(kind).flatMap(step => {
      const [complaint] = complaintsOf(kind, step, state.now);
      if (!complaint) return [];
      const warnings = warningsAbout(state, step).slice(0, 1);
      const { fault, message, since } = complaint;
      const isPast = 'presented' in step.status && step.status.presented;
      return {
        step,
        complaint,
        error: (isPast ? message : warnings[0]?.message) ?? message,
        evidence: [
          evidence(step, `It ${fault}${message ? `: ${message}` : ''}`, since),
          ...warnings.map(warningEvidence),
        ],
      };
    }),
  ).sort((a, b) => byCreation(b.step, a.step));
  return Map.groupBy(steps, ({ step: { metadata } }) => {
    const [owner] = metadata.ownerReferences;
    return `${owner?.kind}/${metadata.namespace}/${owner?.name}`;
  });
}

/** Newest first. */
function ownedBy(
  state: ClusterView,
  kind: string,
  { namespace, name }: Pick<KubeObject['metadata'], 'namespace' | 'name'>,
): StuckStep[] {
  return state.memo(stuckSteps).get(`${kind}/${namespace}/${name}`) ?? [];
}

const ordersFollowed = () => new Set<StuckStep>();

function stepsBelow(state: ClusterView, request: StuckStep): StuckStep[] {
  const { metadata } = request.step;
  const { namespace } = metadata;
  const orders = ownedBy(state, 'CertificateRequest', metadata).slice(0, 1);
  const name =
    orders[0]?.step.metadata.name ??
    /from order [\w-]+\/([\w.-]+)/.exec(request.complaint.message ?? '')?.[1];
  if (!name) return [];
  const challenges = ownedBy(state, 'Order', { namespace, name });
  const followed = state.memo(ordersFollowed);
  if (!challenges.length && followed.size < ORDERS_FOLLOWED) {
    followed.add(request);
    state.get(Order, name, namespace);
  }
  return [
    ...challenges.toSorted((a, b) => Number(!a.error) - Number(!b.error)),
    ...orders,
  ];
}

export function issuances(state: ClusterView): Issuance[] {
  return state.known(Certificate).flatMap(certificate => {
    const [complaint] = complaintsOf(Certificate, certificate, state.now);
    if (!complaint) return [];
    // Without an issuance under way, a request that is at hand is an old one.
    const [request] = complaint.unattended
      ? []
      : ownedBy(state, 'Certificate', certificate.metadata);
    const steps = request ? [...stepsBelow(state, request), request] : [];
    return { certificate, complaint, steps };
  });
}

/** The step that says why. */
export function decisiveStep({ steps }: Issuance): StuckStep | undefined {
  return steps.find(each => each.error) ?? steps[0];
}

import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { KubeObject } from '../../core/Kind';
import { listed } from '../../core/prose';
import { Reach } from '../../core/Reach';
import { describeRef, ObjectRef, ref, refOf, refsOf } from '../../core/refs';
import { isoTime, timeOf } from '../../core/time';
import { admissionWebhooks } from '../../model/admissionWebhooks';
import { APIService, ClientConfig } from '../../model/kinds/apiServer';
import { convertedResources } from './backendServices';
import { conversionRef } from './webhookMessages';
import { webhookReach } from './webhookReach';

interface BundleUser {
  owner: KubeObject;
  /** "webhook NAME". */
  label: string;
  alias?: ObjectRef;
  blocks: boolean;
  reach?: Reach[];
  authorities: ClientConfig['authorities'];
}

/** The longest-lived certificate of a bundle, and everything that trusts it. */
export interface CaBundle {
  notBefore: number;
  notAfter: number;
  users: string;
  blocks: boolean;
  /** Who feels it once it has expired. */
  reach: Reach[];
  managedByOlm: boolean;
  finding: Pick<Finding, 'object' | 'identity' | 'evidence' | 'alsoAbout'>;
}

function bundleUsers(state: ClusterView): BundleUser[] {
  return [
    ...state.memo(admissionWebhooks).map(each => ({
      owner: each.configuration,
      label: `webhook ${each.name}`,
      alias: ref('Webhook', each.name),
      blocks: each.failsClosed,
      reach: webhookReach(each),
      authorities: each.webhook.clientConfig.authorities,
    })),
    ...state
      .known(APIService)
      .filter(each => !each.spec.insecureSkipTLSVerify)
      .map(owner => ({
        owner,
        label: describeRef(owner),
        blocks: true,
        authorities: owner.spec.authorities,
      })),
    ...state
      .memo(convertedResources)
      .filter(each => each.spec.versions.length > 1)
      .map(owner => ({
        owner,
        label: `the conversion webhook of ${owner.metadata.name}`,
        alias: conversionRef(owner.spec.group, owner.spec.names.kind),
        blocks: true,
        authorities: owner.spec.conversion.webhook.clientConfig.authorities,
      })),
  ];
}

/** A bundle is dead only when none of its certificates is valid, so the last to end counts. */
export function caBundles(state: ClusterView): CaBundle[] {
  const lasting = bundleUsers(state).flatMap(user => {
    const [last] = user.authorities.toSorted(
      (a, b) => (timeOf(b.notAfter) ?? 0) - (timeOf(a.notAfter) ?? 0),
    );
    const notAfter = timeOf(last?.notAfter);
    if (notAfter === undefined) return [];
    const notBefore = timeOf(last.notBefore) ?? 0;
    return { ...user, subject: last.subject, notBefore, notAfter };
  });
  const keyOf = (each: (typeof lasting)[number]) =>
    `${each.subject}|${each.notAfter}`;
  return groupsOf(lasting, keyOf).map(users => {
    const [first] = users.sort((a, b) => Number(b.blocks) - Number(a.blocks));
    const { owner, subject, notBefore, notAfter, blocks } = first;
    const labels = users.map(each => each.label);
    const validity = `caBundle: “${subject}” is valid until ${isoTime(notAfter)}`;
    return {
      notBefore,
      notAfter,
      blocks,
      reach: users.flatMap(each => each.reach ?? []),
      users: listed(labels, 2),
      // OLM puts its owner's labels on no CRD.
      managedByOlm:
        'olm.owner' in owner.metadata.labels ||
        /CN=olm-selfsigned-/.test(subject ?? ''),
      finding: {
        object: refOf(owner),
        identity: keyOf(first),
        evidence: [evidence(owner, validity)],
        alsoAbout: users.flatMap(each => refsOf(each.owner, each.alias)),
      },
    };
  });
}

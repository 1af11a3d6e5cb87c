import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { createdAt, selects } from '../../core/objects';
import { listed, plural } from '../../core/prose';
import { describeRef, refOf } from '../../core/refs';
import { isRunningHere, metalLbSpeaker } from './components';
import { Advertisement, ADVERTISEMENTS, IPAddressPool } from './kinds';

/** One that names no pool covers them all. */
function covers({ spec }: Advertisement, { metadata }: IPAddressPool): boolean {
  const { ipAddressPools: names, ipAddressPoolSelectors: selectors } = spec;
  return (
    (!names.length && !selectors.length) ||
    names.includes(metadata.name) ||
    selectors.some(each => selects(each, metadata.labels))
  );
}

/** The pools in use that no advertisement at hand covers, each with the kinds of which one may yet do so. */
function uncoveredPools(state: ClusterView) {
  if (!isRunningHere(state, metalLbSpeaker)) return [];
  const advertisements = ADVERTISEMENTS.flatMap(kind => state.list(kind).items);
  return state.list(IPAddressPool).items.flatMap(pool => {
    // Older versions do not count the addresses in use.
    const isUsed = pool.status.assignedIPv4 ?? !advertisements.length;
    if (!isUsed || advertisements.some(each => covers(each, pool))) return [];
    // MetalLB reads only its own namespace.
    const { namespace } = pool.metadata;
    const unread = ADVERTISEMENTS.filter(
      kind =>
        !state.asking(false, () => state.list(kind, { namespace })).complete,
    );
    return { pool, unread, others: advertisements.length };
  });
}

export const poolNotAdvertised: Check = {
  id: 'pool-not-advertised',
  subject: 'ingress',
  finds:
    'Warning. MetalLB gives out addresses of a pool that no advertisement covers.',
  graceSeconds: 600,
  *run(state) {
    for (const { pool, unread, others } of state.memo(uncoveredPools)) {
      if (unread.length) continue;
      yield {
        object: refOf(pool),
        severity: 'warning',
        title: `MetalLB does not announce the addresses of pool ${pool.metadata.name}`,
        explanation: `No L2Advertisement or BGPAdvertisement covers ${describeRef(pool)}. Its Services show an address that the network does not know.`,
        evidence: [
          evidence(pool, `Covered by none of ${others} advertisements`),
        ],
        since: createdAt(pool),
        reach: {
          only: `whatever is exposed through pool ${pool.metadata.name}`,
        },
      };
    }
  },
  whyUnchecked(state) {
    const pools = state.memo(uncoveredPools).filter(each => each.unread.length);
    if (!pools.length) return undefined;
    const kinds = listed(pools[0].unread.map(each => `${each.kind}s`));
    return `No advertisement that was read covers ${plural(pools.length, 'MetalLB pool')} in use. ${kinds} were not read; unless one does, the network does not know those addresses.`;
  },
};

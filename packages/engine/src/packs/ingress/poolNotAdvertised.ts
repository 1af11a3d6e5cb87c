import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { createdAt, selects } from '../../core/objects';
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

export const poolNotAdvertised: Check = {
  id: 'pool-not-advertised',
  subject: 'ingress',
  finds:
    'Warning. MetalLB gives out addresses of a pool that no advertisement covers.',
  graceSeconds: 600,
  *run(state) {
    if (!isRunningHere(state, metalLbSpeaker)) return;
    const listings = ADVERTISEMENTS.map(kind => state.list(kind));
    const pools = state.list(IPAddressPool).items;
    if (!listings.every(each => each.complete)) return;
    const advertisements = listings.flatMap(each => each.items);
    for (const pool of pools) {
      // Older versions do not count the addresses in use.
      const isUsed = pool.status.assignedIPv4 ?? !advertisements.length;
      if (!isUsed || advertisements.some(each => covers(each, pool))) continue;
      yield {
        object: refOf(pool),
        severity: 'warning',
        title: `MetalLB does not announce the addresses of pool ${pool.metadata.name}`,
        explanation: `No L2Advertisement or BGPAdvertisement covers ${describeRef(pool)}. Its Services show an address that the network does not know.`,
        evidence: [
          evidence(
            pool,
            `Covered by none of ${advertisements.length} advertisements`,
          ),
        ],
        since: createdAt(pool),
        reach: {
          only: `whatever is exposed through pool ${pool.metadata.name}`,
        },
      };
    }
  },
};

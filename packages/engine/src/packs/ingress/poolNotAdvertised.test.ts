import {
  cluster,
  headlines,
  judgeObjects,
  stateOf,
} from '../../__testUtils__/judgeObjects';
import { agents, everywhere } from '../../__testUtils__/labelledApp';
import { is, NOW, object } from '../../__testUtils__/objects';
import { judge } from '../../judge/judge';
import { ADVERTISEMENTS } from './kinds';

const API = 'metallb.io/v1beta1';
const advertising = pool =>
  cluster([
    agents(
      'metallb/speaker',
      { app: 'metallb', component: 'speaker' },
      everywhere(is.ready()),
    ),
    object(API, 'IPAddressPool', 'metallb/main', {
      status: { assignedIPv4: 4, availableIPv4: 3 },
    }),
    object(API, 'L2Advertisement', 'metallb/main', {
      spec: { ipAddressPools: [pool] },
    }),
  ]);

it('says that a pool went unchecked if only a kind that was not read could cover it', () => {
  expect(judgeObjects(advertising('other'))).toMatchObject({
    incidents: [],
    partial: true,
    unchecked: [
      {
        reason: expect.stringContaining('use. BGPAdvertisements were not read'),
      },
    ],
  });
  expect(judgeObjects(advertising('main')).partial).toBe(false);
});

it("needs the lists of MetalLB's own namespace alone", () => {
  const state = stateOf(advertising('other'));
  for (const kind of ADVERTISEMENTS)
    state.markRead({ kind, namespace: 'metallb' });

  expect(headlines(judge(state, NOW))).toEqual([
    'warning pool-not-advertised IPAddressPool metallb/main',
  ]);
});

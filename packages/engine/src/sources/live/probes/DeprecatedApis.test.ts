import { DeprecatedApis } from './DeprecatedApis';

const HOUR = 3600_000;
const START = 500_000 * HOUR;
const labels =
  'group="batch",removed_release="1.25",resource="cronjobs",subresource="",version="v1beta1"';
const metrics = (process, calls?) => [
  `process_start_time_seconds ${process}`,
  'apiserver_requested_deprecated_apis{group="",removed_release="",resource="endpoints",subresource="",version="v1"} 1',
  `apiserver_request_total{code="200",group="batch",resource="cronjobs",version="v1"} ${Math.random()}`,
  ...(calls
    ? [
        `apiserver_requested_deprecated_apis{${labels}} 1`,
        `apiserver_request_total{code="200",group="batch",resource="cronjobs",version="v1beta1"} ${calls}`,
      ]
    : []),
];
const lastCall = hour => [
  {
    name: 'cronjobs.v1beta1.batch',
    removedIn: '1.25',
    calledAt: START + hour * HOUR,
  },
];

it('dates the last call by the counters of each API server', () => {
  const apis = new DeprecatedApis();
  apis.add(metrics(1, 5), START);
  apis.add(metrics(2, 9), START + HOUR);
  apis.add(metrics(1, 5), START + 2 * HOUR);
  apis.add(metrics(2, 9), START + 3 * HOUR);
  expect(apis.all).toEqual(lastCall(1));
  apis.add(metrics(1, 6), START + 4.5 * HOUR);
  expect(apis.all).toEqual(lastCall(4));
});

it('remembers for 30 days what a restarted API server has forgotten', () => {
  const apis = new DeprecatedApis(lastCall(0));
  apis.add(metrics(3), START + 29 * 24 * HOUR);
  expect(apis.all).toEqual(lastCall(0));
  apis.add(metrics(3), START + 31 * 24 * HOUR);
  expect(apis.all).toEqual([]);
});

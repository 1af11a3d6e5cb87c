// needs: control_plane
// The requests that a real API server gets in five minutes: from this plugin with 1, 50 and 500
// viewers, and from the stock Kubernetes plugin with 50. All run at once, and a proxy counts for each.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  csvObject,
  FaultProxy,
  installOperator,
  keepRenewing,
  Lab,
  removeWebhookBackend,
} from '../lab';
import { Backend } from './support/Backend';
import { Benchmark, QUICK } from './support/Benchmark';
import { CARD_KINDS, STOCK_POLL_MS, StockPlugin } from './support/StockPlugin';
import { Viewers } from './support/Viewers';

const SECONDS = QUICK ? 30 : 300;
const CHANGE_EVERY_SECONDS = 30;
const LEAST_RATIO = 100;
/** Probes run on jittered timers, so two backends differ by a few requests whatever their viewers do. */
const JITTER = 8;
const OPERATOR = { namespace: 'operators', name: 'etcd-operator' };

type Requests = FaultProxy['requests'];

const isOwn = ({ headers }: Requests[number]) =>
  headers['user-agent'] === 'cluster-health';

/** A watch lasts longer than the run, so each is charged its share of a renewal. */
function renewalsOf(proxy: FaultProxy): number {
  return proxy.watches.reduce(
    (sum, { query }) => sum + SECONDS / Number(query.get('timeoutSeconds')),
    0,
  );
}

async function startCluster(bench: Benchmark): Promise<Lab> {
  const lab = await bench.keep(Lab.start({ apis: ['olm', 'openshift'] }));
  await installOperator(lab, OPERATOR);
  await keepRenewing(lab, {
    namespace: 'kube-system',
    name: 'kube-controller-manager',
  });
  await keepRenewing(lab, OPERATOR);
  // A working webhook, whose backend this plugin must watch too.
  await (await removeWebhookBackend(lab)).repair();
  return lab;
}

Benchmark.run(async bench => {
  const lab = await startCluster(bench);
  const viaProxy = async () => {
    const proxy = await bench.keep(FaultProxy.start(lab));
    return {
      proxy,
      contexts: [
        {
          name: 'lab',
          server: proxy.url,
          caData: lab.connection().caData,
          user: { token: lab.tokens.reader },
        },
      ],
    };
  };
  const [one, fifty, many] = [
    await viaProxy(),
    await viaProxy(),
    await viaProxy(),
  ];
  const [stock, first, last] = await Promise.all([
    bench.keep(StockPlugin.start(fifty.contexts)),
    bench.keep(Backend.start({ contexts: one.contexts })),
    bench.keep(Backend.start({ contexts: many.contexts })),
  ]);
  const audiences = [];
  for (const [count, backend, { proxy }] of [
    [1, first, one],
    [50, stock.backend, fifty],
    [500, last, many],
  ] as const) {
    await backend.until(1, 'healthy');
    audiences.push({
      count,
      backend,
      proxy,
      viewers: await bench.keep(Viewers.ofFleetPage(count, backend)),
    });
  }
  const stockViewers = await bench.keep(
    Viewers.polling(50, STOCK_POLL_MS, async () =>
      stock.verify(await stock.query(CARD_KINDS)),
    ),
  );
  await sleep(2000);

  const atStart = fifty.proxy.requests.filter(isOwn).length;
  for (const { proxy } of audiences) proxy.requests.length = 0;
  for (const viewers of [stockViewers, ...audiences.map(each => each.viewers)])
    viewers.takeAnswers();
  const end = Date.now() + SECONDS * 1000;
  // Each change sends a signal, which makes every viewer ask again.
  for (let change = 0; Date.now() < end; change++) {
    await lab.admin.apply(
      csvObject({ ...OPERATOR, name: `operator-${change}` }),
    );
    await sleep(Math.min(CHANGE_EVERY_SECONDS * 1000, end - Date.now()));
  }

  const stockCount = fifty.proxy.requests.filter(each => !isOwn(each)).length;
  bench.show(
    `Stock plugin, 50 viewers, ${SECONDS} s`,
    `${stockCount} for ${stockViewers.takeAnswers()} page loads`,
  );
  const counts = audiences.map(({ count, proxy, viewers }) => {
    const [counted, renewals] = [
      proxy.requests.filter(isOwn).length,
      Math.round(renewalsOf(proxy)),
    ];
    const figure = `${counted + renewals} for ${viewers.takeAnswers()} page loads`;
    bench.show(
      `This plugin, ${count} ${count === 1 ? 'viewer' : 'viewers'} (${counted} and ${renewals} renewals)`,
      figure,
    );
    return counted + renewals;
  });
  for (const { backend } of audiences) await backend.until(1, 'healthy');

  const ratio = stockCount / counts[1];
  const difference = counts[2] - counts[0];
  bench.show('Times fewer, with 50 viewers', ratio.toFixed(0), {
    text: `≥ ${LEAST_RATIO}`,
    met: ratio >= LEAST_RATIO,
  });
  bench.show('More with 500 viewers than with 1', `${difference}`, {
    text: `0 ± ${JITTER}`,
    met: Math.abs(difference) <= JITTER,
  });
  bench.show('This plugin, once, when it starts', `${atStart}`);
});

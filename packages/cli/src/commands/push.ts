import { readKubeconfigContext } from '@cluster-health/engine';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Command, UsageError } from '../Command';
import { printable } from '../output';
import { podConnection } from '../push/podConnection';
import { PortalClient } from '../push/PortalClient';
import { Pusher } from '../push/Pusher';

const POD_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

const HELP = `Usage: cluster-health push --portal URL --cluster NAME --token-file FILE [OPTION…]

Watches a cluster that the portal cannot reach, by the portal's settings for it,
and sends the portal its incidents and tables every few seconds. It runs until it
is stopped, and outlasts outages of either side.

  --portal URL       the portal's backend.baseUrl
  --cluster NAME     the entry of clusterHealth.clusters that has a pushSubject
  --token-file FILE  that subject's token of backend.auth.externalAccess; it may rotate
  --kubeconfig FILE  default: in a pod, its own cluster; else as kubectl has it
  --context NAME     default: the current context
  --account DIR      the pod's token and ca.crt; default:
                     ${POD_ACCOUNT}

NODE_EXTRA_CA_CERTS names a further authority for the portal's certificate.
With NODE_USE_ENV_PROXY=1, the portal is reached as HTTPS_PROXY and NO_PROXY say.

Exit status: 0 stopped by a signal, 3 wrong usage.
`;

function portalUrl(text: string): URL {
  const url = URL.parse(text);
  const local = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? '');
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && local))
    return url;
  throw new UsageError(
    '--portal must be an https: URL, since a token is sent to it. Only localhost may be http:.',
  );
}

async function readToken(file: string): Promise<string> {
  const token = (await readFile(file, 'utf8')).trim();
  // Else `fetch` would refuse it with a message that quotes it.
  if (/^[!-~]+$/.test(token)) return token;
  throw new Error(`${file} must hold a token, and nothing else.`);
}

/** Logs a line whenever the outcome changes. */
async function keepPushing(
  pusher: Pusher,
  log: (line: string) => void,
): Promise<never> {
  for (let last = ''; ;) {
    const outcome = await pusher.push().then(
      reading => {
        if (!reading) return 'Reading the cluster.';
        return 'error' in reading
          ? `Pushing that the cluster cannot be read: ${reading.error}`
          : `Pushing. The cluster is ${reading.verdict.status}.`;
      },
      (error: Error) => `Not pushing. ${error.message}`,
    );
    if (outcome !== last) log(outcome);
    last = outcome;
    await sleep(pusher.intervalMs);
  }
}

export const push: Command = {
  summary: 'keep a portal told of a cluster that it cannot reach',
  help: HELP,
  async run(args, { stderr }) {
    const { values } = parseArgs({
      args,
      options: {
        portal: { type: 'string' },
        cluster: { type: 'string' },
        'token-file': { type: 'string' },
        kubeconfig: { type: 'string' },
        context: { type: 'string' },
        account: { type: 'string', default: POD_ACCOUNT },
      },
    });
    const { portal, cluster, 'token-file': file, kubeconfig, context } = values;
    if (!portal || !cluster || !file)
      throw new UsageError('Give --portal, --cluster and --token-file.');
    const client = new PortalClient(portalUrl(portal), cluster, () =>
      readToken(file),
    );
    await readToken(file);
    const named = kubeconfig || context || process.env.KUBECONFIG;
    const connection =
      (!named && podConnection(values.account)) ||
      (await readKubeconfigContext(kubeconfig, context)).connection;

    // A container's first process ignores the signals that it does not handle.
    for (const signal of ['SIGINT', 'SIGTERM'])
      process.once(signal, () => process.exit(0));
    return keepPushing(new Pusher(connection, client), line =>
      stderr.write(`${new Date().toISOString()} ${printable(line)}\n`),
    );
  },
};

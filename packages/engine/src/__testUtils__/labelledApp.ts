import { app, object, pod, podName } from './objects';

/** As `app`, with further labels. */
export function labelledApp(id, labels, statuses, options?) {
  const [deployment, ...pods] = app(id, statuses, options);
  deployment.metadata.labels = labels;
  deployment.spec.template.metadata = {
    labels: { ...deployment.spec.template.metadata.labels, ...labels },
  };
  deployment.spec.selector = {
    matchLabels: deployment.spec.template.metadata.labels,
  };
  for (const each of pods) Object.assign(each.metadata.labels, labels);
  return [deployment, ...pods];
}

export const agentName = (name, node) =>
  `${name}-bcdf${{ a: 'g', b: 'h', c: 'j' }[node.at(-1)]}`;

/** A DaemonSet on the host's network. `statuses` are by node. */
export function agents(id, labels, statuses, spec = {}) {
  const [space, name] = id.split('/');
  const all = Object.entries(statuses);
  return [
    object('apps/v1', 'DaemonSet', id, {
      metadata: { labels },
      spec: {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec },
      },
      status: {
        desiredNumberScheduled: all.length,
        currentNumberScheduled: all.length,
        numberReady: all.filter(([, each]) => each.containerStatuses[0].ready)
          .length,
      },
    }),
    ...all.map(([nodeName, status]) =>
      pod(`${space}/${agentName(name, nodeName)}`, status, {
        spec: { nodeName, hostNetwork: true },
        metadata: {
          labels,
          ownerReferences: [
            { apiVersion: 'apps/v1', kind: 'DaemonSet', name, uid: 'uid' },
          ],
        },
      }),
    ),
  ];
}

export const everywhere = status => ({
  'node-a': status,
  'node-b': status,
  'node-c': status,
});

export const appOn = (nodeName, id, status) =>
  app(id, [status], { spec: { nodeName } });

export const podOf = id => `${id.split('/')[0]}/${podName(id.split('/')[1])}`;

import { IndexableDocument } from '@backstage/plugin-search-common';
import {
  ClusterSummary,
  FleetFaults,
  Runbook,
  RunbookList,
  SummaryReport,
} from '@cluster-health/backstage-plugin-cluster-health-common';

export type Read = <T>(path: string) => Promise<T>;

const pageOf = (section: string, id: string) =>
  `/cluster-health/${section}/${encodeURIComponent(id)}`;

/** It leaves out the status, since an index that lags would show a false green. */
function describe(cluster: ClusterSummary): string {
  const { name, environment, owner, facts } = cluster;
  const traits = [
    environment,
    facts?.distribution,
    facts?.version,
    owner && `owned by ${owner.replace(/^\w+:(default\/)?/, '')}`,
  ].filter(Boolean);
  return [`Kubernetes cluster ${name}`, ...traits].join(', ');
}

/**
 * Clusters and open incidents, with no more than the summary permission shows. They share an
 * index, because a search engine keeps its old one when it is given nothing: the last incident
 * to resolve would stay.
 */
export async function* fleetDocuments(
  read: Read,
): AsyncGenerator<IndexableDocument> {
  const { clusters } = await read<SummaryReport>('/clusters?view=summary');
  const { faults } = await read<FleetFaults>('/fleet/faults');
  for (const cluster of clusters) {
    yield {
      title: cluster.title ?? cluster.name,
      text: describe(cluster),
      location: pageOf('clusters', cluster.name),
      authorization: { resourceRef: cluster.name },
    };
  }
  for (const { name, incidents = [] } of faults.flatMap(
    each => each.clusters,
  )) {
    for (const { id, title, severity, check } of incidents) {
      yield {
        title,
        text: `Open incident on the cluster ${name}: ${severity}, ${check}`,
        location: pageOf('incidents', id),
        authorization: { resourceRef: name },
      };
    }
  }
}

/** Without its headings, commands and markup. */
function proseOf(markdown: string): string {
  return markdown
    .replace(/^ *(```|~~~)[^]*?^ *\1|^#.*/gm, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/[`*]/g, '')
    .replace(/\||-{3,}|^ *- /gm, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** They name no cluster, so whoever may see some cluster finds them all. */
export async function* runbookDocuments(
  read: Read,
): AsyncGenerator<IndexableDocument> {
  for (const { id } of (await read<RunbookList>('/runbooks')).runbooks) {
    const { title, markdown } = await read<Runbook>(
      `/runbooks/${encodeURIComponent(id)}`,
    );
    yield {
      title: `Runbook: ${title}`,
      text: `${proseOf(markdown)} (${id})`,
      location: pageOf('runbooks', id),
    };
  }
}

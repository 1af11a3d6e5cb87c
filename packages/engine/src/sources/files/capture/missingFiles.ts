import { distinct } from '../../../core/collections';
import { isOfKind } from '../../../core/Kind';
import { listed } from '../../../core/prose';
import { Namespace } from '../../../model/kinds/core';
import { Pod } from '../../../model/kinds/workloads';
import { ClusterOperator } from '../../../packs/openshift/kinds';
import { Capture } from './Capture';
import { Part } from './Part';

/** Operators name a few namespaces that exist only on some platforms. */
const OPTIONAL_SHARE = 0.1;
/** Nobody inspects so many of OpenShift's namespaces by hand. */
const MANY_NAMESPACES = 10;

/** What a must-gather lacks that shows that it was cut between two files, or interrupted. */
export function missingFiles(part: Part, capture: Capture): string | undefined {
  if (part.layout !== 'mustGather' || !part.hasSubjects) return undefined;
  const objects = [...capture.store.of(part)].map(({ object }) => object);
  const gathered = new Set([
    ...[...part.read.values()].map(query => query.namespace),
    ...objects.map(({ kind, metadata }) =>
      kind === Namespace.kind ? metadata.name : metadata.namespace,
    ),
  ]);
  const hasTimestamp = capture.foldersWithTimestamps.includes(part.root);

  if (!part.collected.has(ClusterOperator)) {
    const namespaces = distinct(gathered);
    const ofOpenShift = namespaces.filter(each =>
      each.startsWith('openshift-'),
    );
    const hasPods = ofOpenShift.filter(namespace =>
      objects.some(
        each => isOfKind(each, Pod) && each.metadata.namespace === namespace,
      ),
    );
    const isWholeCluster = capture.parts.some(each =>
      each.collected.has(ClusterOperator),
    );
    if (hasPods.length >= MANY_NAMESPACES && !isWholeCluster)
      return 'its ClusterOperators';
    const hasBothHalves = namespaces.length > 0 && gathered.has(undefined);
    return hasTimestamp || hasBothHalves || isWholeCluster
      ? undefined
      : 'its timestamp file';
  }

  const related = distinct(
    objects
      .flatMap(each =>
        isOfKind(each, ClusterOperator) ? each.status.relatedObjects : [],
      )
      .map(({ resource, name }) =>
        resource === 'namespaces' ? name : undefined,
      ),
  );
  const missing = related.filter(name => !gathered.has(name));
  return missing.length >
    (hasTimestamp ? Math.ceil(OPTIONAL_SHARE * related.length) : 0)
    ? `namespaces that its ClusterOperators name (${listed(missing.sort())})`
    : undefined;
}

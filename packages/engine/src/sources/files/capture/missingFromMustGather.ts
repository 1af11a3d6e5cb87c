import { distinct } from '../../../core/collections';
import { listed } from '../../../core/prose';
import { fields, listOf, text } from '../../../core/shape';
import { Namespace } from '../../../model/kinds/core';
import { Pod } from '../../../model/kinds/workloads';
import { Capture } from './Capture';
import { Folder } from './Folder';

/** Operators name a few namespaces that exist only on some platforms. */
const OPTIONAL_SHARE = 0.1;
/** Nobody inspects so many of OpenShift's namespaces by hand. */
const MANY_NAMESPACES = 10;
/** The kind whose objects name the namespaces that a must-gather collects. */
const OPERATOR = 'ClusterOperator';

const related = fields({
  status: fields({
    relatedObjects: listOf(fields({ resource: text, name: text })),
  }),
});

/** What a must-gather lacks that shows that it was cut between two files, or interrupted. */
export function missingFromMustGather(
  folder: Folder,
  capture: Capture,
): string | undefined {
  if (folder.layout !== 'mustGather' || !folder.hasSubjects) return undefined;
  const stored = [...folder.objects.values()];
  const operator = capture.registry.find(OPERATOR);
  const hasOperators = ({ collected }: Folder) =>
    operator && collected.has(operator);
  const gathered = new Set([
    ...[...folder.read.values()].map(query => query.namespace),
    ...stored.map(({ kind, object: { metadata } }) =>
      kind === Namespace ? metadata.name : metadata.namespace,
    ),
  ]);
  const hasTimestamp = capture.timestamped.some(
    each => each.root === folder.root,
  );

  if (!hasOperators(folder)) {
    if (capture.folders.some(hasOperators)) return undefined;
    const withPods = distinct(
      stored.map(({ kind, object }) =>
        kind === Pod ? object.metadata.namespace : undefined,
      ),
    ).filter(namespace => namespace.startsWith('openshift-'));
    if (withPods.length >= MANY_NAMESPACES) return `its ${OPERATOR}s`;
    const hasBothHalves = gathered.size > 1 && gathered.has(undefined);
    return hasTimestamp || hasBothHalves ? undefined : 'its timestamp file';
  }

  const named = distinct(
    stored
      .filter(({ kind }) => kind === operator)
      .flatMap(({ object }) => related(object).status.relatedObjects)
      .map(each => (each.resource === 'namespaces' ? each.name : undefined)),
  );
  const missing = named.filter(name => !gathered.has(name));
  const allowed = hasTimestamp ? Math.ceil(OPTIONAL_SHARE * named.length) : 0;
  return missing.length > allowed
    ? `namespaces that its ${OPERATOR}s name (${listed(missing.sort())})`
    : undefined;
}

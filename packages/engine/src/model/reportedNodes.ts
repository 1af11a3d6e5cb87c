import { ClusterView } from '../core/ClusterView';
import { uniqueBy } from '../core/collections';
import { Evidence, evidence } from '../core/evidence';
import { changedAt } from '../core/objects';
import { earliest, timeOf } from '../core/time';
import { complaints } from './complaints';
import { Node } from './kinds/core';

export interface ReportedNode {
  name: string;
  since?: number;
  evidence: Evidence;
}

/** How OpenShift's control-plane operators say that a master is down. */
const NOT_READY =
  /node "([\w.-]+)" not ready(?: since (\S+) (\S+) \+0000 UTC)?(?:(?!, node ").)*/g;

/** The nodes that were not read, but that operators call not ready. */
export function reportedNodes(state: ClusterView): ReportedNode[] {
  const reports = state
    .memo(complaints)
    .filter(
      ({ condition }) =>
        condition.type === 'Degraded' && condition.status === 'True',
    )
    .flatMap(({ object, condition }) =>
      [...(condition.message ?? '').matchAll(NOT_READY)].map(
        ([text, name, day, time]) => ({
          name,
          since: earliest([timeOf(`${day}T${time}Z`), changedAt(condition)]),
          evidence: evidence(object, text, changedAt(condition)),
        }),
      ),
    );
  // A long message is cut, so the fullest report of each node is kept.
  return uniqueBy(
    reports.sort((a, b) => b.evidence.text.length - a.evidence.text.length),
    each => each.name,
  ).filter(each => state.get(Node, each.name).state === 'unread');
}

import { Unseen } from '../core/BlockerCheck';
import { ClusterView } from '../core/ClusterView';
import { Kind } from '../core/Kind';

const REASONS = {
  forbidden:
    'the ClusterRole does not grant them. Apply this release’s deploy/rbac.yaml',
  failed: 'they could not be read',
  'not-collected': 'they were not collected',
  read: 'the input holds only some of them',
};

/** Nothing, if every object of `kind` that could be a blocker is at hand. */
export function whyUnseen(state: ClusterView, kind: Kind): Unseen[] {
  const coverage = state.coverageOf(kind);
  const { polled } = state.probes;
  // A live source is silent on an add-on's kind that the cluster does not serve.
  if (coverage === 'absent' || (polled && kind.addOn && !state.isCovered(kind)))
    return [];
  const isWhole = (polled && kind.read === 'poll') || state.holdsAll(kind);
  return coverage === 'read' && isWhole
    ? []
    : [{ kind: kind.kind, unseen: `${REASONS[coverage]}.` }];
}

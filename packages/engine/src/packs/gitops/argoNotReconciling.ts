import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { ref } from '../../core/refs';
import { formatMoment, latest, timeOf } from '../../core/time';
import { partsOf } from '../../model/controllers';
import { Application, isStale } from './Application';
import { applicationController } from './components';

/** So few may well have nothing to do, where the periodic comparison is switched off. */
const FEW = 2;

export const argoNotReconciling: Check = {
  id: 'argocd-not-reconciling',
  subject: 'gitops',
  finds:
    'Warning. Argo CD has three or more Applications, and has compared none of them for an hour.',
  graceSeconds: 0,
  *run(state) {
    const stale = state
      .known(Application)
      .filter(each => isStale(each, state.now));
    if (stale.length <= FEW) return;
    const { items, complete } = state.list(Application);
    const last = latest(items.map(each => timeOf(each.status.reconciledAt)));
    const lastStale = latest(
      stale.map(each => timeOf(each.status.reconciledAt)),
    );
    if (!complete || last === undefined || last !== lastStale) return;
    const parts = partsOf(state, applicationController);
    const { namespace } = stale[0].metadata;
    yield {
      object: parts[0] ?? ref('Component', applicationController.name),
      severity: 'warning',
      title: 'Argo CD has stopped comparing its Applications',
      explanation: `None of its ${items.length} Applications has been compared with its source since ${formatMoment(last)}. Their status is that old, and no change is deployed.`,
      evidence: stale
        .slice(0, 5)
        .map(each =>
          evidence(each, `reconciledAt: ${each.status.reconciledAt}`),
        ),
      since: last,
      dependsOn: parts,
      reach: { only: 'changes that Argo CD deploys' },
      values: { namespace },
    };
  },
};

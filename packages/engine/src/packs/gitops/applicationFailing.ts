import { Likeness } from '../../core/Finding';
import { refsOf } from '../../core/refs';
import { isHomeOfPlatform } from '../../model/platform';
import { resourceCheck } from '../../model/resourceCheck';
import { Application, localNamespaceOf } from './Application';
import { partsNamedIn } from './argoDependencyFailing';

/** A table's rows do not show the errors that would tell these apart. */
const notCompared: Likeness = {
  key: 'argocd-not-compared',
  describe: ({ length }) => ({
    title: `${length} Applications have the sync status Unknown`,
  }),
};

export const applicationFailing = resourceCheck({
  id: 'argocd-application-failing',
  subject: 'gitops',
  finds:
    'Info or warning. An Application has an error, has failed to sync or is Degraded.',
  graceSeconds: 900,
  acceptsRows: true,
  kinds: [Application],
  refine(app, { state, finding, complaint }) {
    const target = localNamespaceOf(app);
    // Every team's Applications lie in Argo CD's namespace. One that deploys there holds others. A Degraded one's pods have checks of their own.
    const isShared =
      complaint.type !== undefined &&
      target !== undefined &&
      (target === app.status.controllerNamespace ||
        isHomeOfPlatform(state, target));
    return {
      severity: isShared ? 'warning' : 'info',
      alike: complaint.stage === 'unready' ? notCompared : undefined,
      dependsOn: refsOf(
        finding.dependsOn,
        partsNamedIn(state, complaint.message),
      ),
      reach: { namespaces: target ? [target] : [] },
    };
  },
});

import { refsOf } from '../../core/refs';
import { isHomeOfPlatform } from '../../model/platform';
import { resourceCheck } from '../../model/resourceCheck';
import { Application, localNamespaceOf } from './Application';
import { partsNamedIn } from './argoDependencyFailing';

export const applicationFailing = resourceCheck({
  id: 'argocd-application-failing',
  subject: 'gitops',
  finds:
    'Info. An Argo CD Application has an error, has failed to sync or is Degraded. A warning after 15 min if it cannot deploy to a namespace of the platform.',
  graceSeconds: 900,
  acceptsRows: true,
  kinds: [Application],
  refine(app, { state, finding, complaint }) {
    const target = localNamespaceOf(app);
    // Every team's Applications lie in Argo CD's namespace. A Degraded one's pods have checks of their own.
    const isShared =
      complaint.type !== undefined &&
      target !== undefined &&
      isHomeOfPlatform(state, target);
    return {
      severity: isShared ? 'warning' : 'info',
      dependsOn: refsOf(
        finding.dependsOn,
        partsNamedIn(state, complaint.message),
      ),
      reach: { namespaces: target ? [target] : [] },
    };
  },
});

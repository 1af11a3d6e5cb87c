import { Check } from '../../core/Check';
import { conditionEvidence } from '../../core/evidence';
import { quote } from '../../core/prose';
import { refOf } from '../../core/refs';
import { timeOf } from '../../core/time';
import { Namespace } from '../../model/kinds/core';
import { mentionedIn } from '../../model/mentionedIn';
import { isPlatformNamespace } from '../../model/platform';

export const namespaceStuckTerminating: Check = {
  id: 'namespace-stuck-terminating',
  acceptsRows: true,
  subject: 'apiServer',
  finds: "Warning. Deletion fails. Info if only a tenant's finalizers remain.",
  graceSeconds: 900,
  *run(state) {
    for (const namespace of state.known(Namespace)) {
      const { name, deletionTimestamp } = namespace.metadata;
      const obstacles = deletionTimestamp
        ? namespace.status.conditions.filter(each => each.status === 'True')
        : [];
      if (!obstacles.length) continue;
      // A failure lies with the API server's extensions; a finalizer that remains, with the tenant.
      const failure = obstacles.find(each => each.type?.endsWith('Failure'));
      yield {
        object: refOf(namespace),
        severity:
          failure || isPlatformNamespace(state, name) ? 'warning' : 'info',
        title: `Namespace ${name} is stuck in Terminating`,
        explanation: `Namespace ${name} cannot finish deleting: ${quote((failure ?? obstacles[obstacles.length - 1]).message, 400)}`,
        evidence: obstacles.map(each => conditionEvidence(namespace, each)),
        since: timeOf(deletionTimestamp),
        dependsOn: obstacles.flatMap(each => mentionedIn(state, each.message)),
        role: 'symptom',
      };
    }
  },
};

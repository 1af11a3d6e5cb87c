import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { ref } from '../../core/refs';
import { isRbacOff } from '../../model/isRbacOff';

export const rbacDisabled: Check = {
  id: 'rbac-disabled',
  subject: 'apiServer',
  finds: "Warning. `/readyz` lacks RBAC's start-up hook.",
  graceSeconds: 0,
  probe: '/readyz',
  *run(state) {
    if (!isRbacOff(state)) return;
    const object = ref('Component', 'kube-apiserver');
    yield {
      object,
      severity: 'warning',
      title: 'RBAC is switched off',
      explanation:
        'The API server runs without the RBAC authorizer. Roles restrict nobody, and the default roles that OLM and aggregated APIs rely on are never created.',
      evidence: [
        evidence(
          object,
          '/readyz?verbose does not list poststarthook/rbac/bootstrap-roles',
        ),
      ],
      role: 'symptom',
    };
  },
};

import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { listed, plural } from '../../core/prose';
import { ref } from '../../core/refs';
import { earliest } from '../../core/time';
import { Namespace } from '../../model/kinds/core';

export const tenantTroubles: Check = {
  id: 'tenant-troubles',
  subject: 'workloads',
  finds:
    'Info. Stands for the `info` incidents past the first 20. They can be looked up by namespace.',
  graceSeconds: 0,
  run: () => [],
  summarise(findings) {
    const tenants = [...Map.groupBy(findings, each => each.object.namespace)]
      .flatMap(([name, { length }]) => (name ? [{ name, length }] : []))
      .sort((a, b) => b.length - a.length);
    const kinds = [...Map.groupBy(findings, each => each.object.kind)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([kind, { length }]) => `${kind} (${length})`);
    return {
      object: ref('Component', 'tenants'),
      severity: 'info',
      title: `Tenants have ${plural(findings.length, 'more trouble')} of their own, in ${plural(tenants.length, 'namespace')}`,
      explanation: `No common cause was found, so they are not listed one by one. They are about ${listed(kinds)}. To see those of one namespace, look it up on the cluster's page, or run cluster-health diagnose with --namespace.`,
      evidence: tenants
        .slice(0, 10)
        .map(({ name, length }) =>
          evidence(
            ref(Namespace, name),
            `${plural(length, 'trouble')} in namespace ${name}`,
          ),
        ),
      since: earliest(findings.map(each => each.since)),
      values: { namespace: tenants[0]?.name },
    };
  },
};

import { ClusterState } from '../core/ClusterState';
import { ClusterView } from '../core/ClusterView';
import { CustomCheck } from '../core/CustomCheck';
import { ExtraFinding } from '../core/ExtraCheck';
import { trim } from '../model/trim';
import { loadYaml } from '../sources/loadYaml';
import { conditionCheck } from './added/conditionCheck';
import { ConditionRule } from './added/ConditionRule';
import { customCheck } from './added/customCheck';
import { registryFor } from './registryFor';

/**
 * For tests: what one check, or one entry of `resourceChecks`, finds on a cluster that has just
 * `objects`, trimmed as the portal trims them. No grace period applies. Throws if the check
 * fails, or cannot judge an object.
 *
 * @param objects - Kubernetes objects or Lists, or their YAML.
 * @public
 */
export function tryCheck(
  check:
    | CustomCheck
    | (Omit<ConditionRule, 'graceSeconds' | 'severity'> &
        Partial<ConditionRule>),
  objects: string | readonly object[],
  now: Date = new Date(),
): ExtraFinding[] {
  const registry = registryFor({
    extraChecks: [
      'run' in check
        ? customCheck(check)
        : conditionCheck({ graceSeconds: 0, severity: 'warning', ...check }),
    ],
  });
  const state = new ClusterState(registry);
  for (const kind of registry.kinds) state.markRead({ kind });
  const documents =
    typeof objects === 'string'
      ? objects.split(/^---.*$/m).flatMap(each => loadYaml(each) ?? [])
      : objects;
  for (const raw of documents.flatMap(each => Object(each).items ?? each)) {
    const kind = registry.find(raw.kind, raw.apiVersion);
    if (!kind || !raw.metadata?.name)
      throw new Error(
        `Each object needs a name, and a kind that checks read: ${raw.kind} of ${raw.apiVersion}`,
      );
    const object = trim(kind, raw);
    if (object) state.put(kind, object);
  }

  const view = new ClusterView(state, now.getTime());
  const own = registry.checks[registry.checks.length - 1];
  const findings = [...own.run(view)];
  const reason = own.whyUnchecked?.(view);
  if (reason)
    throw new Error(
      [reason, ...findings.map(each => each.explanation)].join('\n'),
    );
  return findings;
}

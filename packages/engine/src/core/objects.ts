import { KubeObject } from './Kind';
import { Condition, LabelSelector } from './metadata';
import { TextMap } from './shape';
import { timeOf } from './time';

export function conditionsOf(
  object: KubeObject & { status?: { conditions?: readonly Condition[] } },
): readonly Condition[] {
  return object.status?.conditions ?? [];
}

/** An object's condition of `type`; with `status`, only if it has that. */
export function conditionOf(
  object: { status: { conditions: readonly Condition[] } },
  type: string,
  status?: 'True' | 'False' | 'Unknown',
): Condition | undefined {
  return object.status.conditions.find(
    each => each.type === type && (!status || each.status === status),
  );
}

export function changedAt(
  condition: { lastTransitionTime?: string } | undefined,
): number | undefined {
  return timeOf(condition?.lastTransitionTime);
}

export function createdAt(object: KubeObject): number | undefined {
  return timeOf(object.metadata.creationTimestamp);
}

export function byCreation(a: KubeObject, b: KubeObject): number {
  return (createdAt(a) ?? 0) - (createdAt(b) ?? 0);
}

export function hasLabels(labels: TextMap, wanted: TextMap): boolean {
  // Called for each workload and selector in each judgement, so it makes no list.
  for (const key in wanted) if (labels[key] !== wanted[key]) return false;
  return true;
}

/** An empty selector selects everything. */
export function selects(selector: LabelSelector, labels: TextMap): boolean {
  return (
    hasLabels(labels, selector.matchLabels) &&
    selector.matchExpressions.every(({ key = '', operator, values }) => {
      const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
      if (operator === 'Exists') return value !== undefined;
      if (operator === 'DoesNotExist') return value === undefined;
      return (
        (value !== undefined && values.includes(value)) === (operator === 'In')
      );
    })
  );
}

/** "a=1, b=2". */
export function describeLabels(labels: TextMap): string {
  return Object.entries(labels)
    .map(pair => pair.join('='))
    .join(', ');
}

import { LabelSelector } from './metadata';

/** A selector as `kubectl -l` takes it; empty for one that selects everything. */
export function describeSelector({
  matchLabels,
  matchExpressions,
}: LabelSelector): string {
  return [
    ...Object.entries(matchLabels).map(pair => pair.join('=')),
    ...matchExpressions.map(({ key, operator, values }) => {
      if (operator === 'Exists') return key;
      if (operator === 'DoesNotExist') return `!${key}`;
      return `${key} ${operator?.toLowerCase()} (${values.join(',')})`;
    }),
  ].join(',');
}

import { Edit } from '../../../core/ChangeSource';
import { fields, isRecord, listOf, text } from '../../../core/shape';
import { timeOf } from '../../../core/time';

const watchEvent = fields({
  object: fields({
    metadata: fields({
      managedFields: listOf(
        fields({ manager: text, time: text, fieldsV1: value => value }),
      ),
    }),
  }),
});

/**
 * Who made a change, by the `managedFields` of its watch event. Whoever sets a field
 * to a new value becomes its only owner, so of a shared field nothing can be said.
 */
export function writerOf(
  event: unknown,
  field: NonNullable<Edit['field']>,
): { manager?: string; time?: number } {
  const keys = field.map(step =>
    typeof step === 'string' ? `f:${step}` : `k:${JSON.stringify(step)}`,
  );
  const owners = watchEvent(event).object.metadata.managedFields.filter(
    ({ fieldsV1 }) =>
      keys.reduce(
        (set, key) => (isRecord(set) ? set[key] : undefined),
        fieldsV1,
      ),
  );
  if (owners.length !== 1) return {};
  return { manager: owners[0].manager, time: timeOf(owners[0].time) };
}

import { defineKind } from '../../core/Kind';
import { Condition, conditions, metadata } from '../../core/metadata';
import { fields } from '../../core/shape';

const shape = fields({
  metadata,
  spec: fields({ overrides: conditions, conditions }),
  status: fields({ conditions }),
});

/** An administrator's override stands over what the operator wrote, which OLM copies to the status. */
export function holdOf({
  spec,
  status,
}: ReturnType<typeof shape>): Condition | undefined {
  const condition = [
    ...spec.overrides,
    ...spec.conditions,
    ...status.conditions,
  ].find(each => each.type === 'Upgradeable');
  return condition?.status === 'False' ? condition : undefined;
}

export const OperatorCondition = defineKind(
  {
    kind: 'OperatorCondition',
    apiVersion: 'operators.coreos.com/v2',
    versions: ['v1'],
    read: 'poll',
    crd: true,
    addOn: true,
    shape,
  },
  { unwell: each => holdOf(each) !== undefined },
);

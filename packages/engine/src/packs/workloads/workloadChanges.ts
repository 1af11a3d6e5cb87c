import { changedValue, ChangeSource, Edit } from '../../core/ChangeSource';
import { Workload, WORKLOAD_KINDS } from '../../model/ownership';
import { isPlatformWorkload } from '../../model/platform';

function imageEdits(
  before: Workload,
  after: Workload,
  list: 'containers' | 'initContainers',
): Edit[] {
  const old = before.spec.template.spec[list];
  const now = after.spec.template.spec[list];
  const edits = now.flatMap(({ name, image }) => {
    const field = ['spec', 'template', 'spec', list, { name }, 'image'];
    const was = old.find(each => each.name === name);
    return was
      ? changedValue(`image of container ${name}`, was.image, image, field)
      : { text: `container ${name} added, with the image ${image}`, field };
  });
  const removed = old
    .filter(({ name }) => !now.some(each => each.name === name))
    .map(({ name }) => ({ text: `container ${name} removed` }));
  return [...edits, ...removed];
}

/** Autoscalers move the number all day, so only stopping and starting count. */
function scaleEdits(
  { spec: before }: Workload,
  { spec: after }: Workload,
): Edit[] {
  if ((before.replicas === 0) === (after.replicas === 0)) return [];
  return [
    {
      text: `scaled from ${before.replicas} to ${after.replicas}`,
      field: ['spec', 'replicas'],
    },
  ];
}

export const workloadChanges = WORKLOAD_KINDS.map(
  (kind): ChangeSource<Workload> => ({
    kind,
    created: () => 'created',
    deleted: () => 'deleted',
    updated: (before, after) => [
      ...imageEdits(before, after, 'initContainers'),
      ...imageEdits(before, after, 'containers'),
      ...scaleEdits(before, after),
    ],
    isPlatform: ({ metadata, spec }, state) =>
      isPlatformWorkload(state, metadata, spec.template),
  }),
);

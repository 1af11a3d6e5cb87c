import { InputError } from '@backstage/errors';
import { ObservedChange, Push, statusOf } from '@cluster-health/engine';
import { z } from 'zod';
import { Holds, Same } from '../schema/Same';
import { objects } from './objectsSchema';
import { id, list, moment, objectRef, text } from './pushedValues';
import { verdict } from './verdictSchema';

const judged = z
  .object({ verdict, objects })
  .refine(
    ({ verdict: { status, incidents, blindSpot } }) =>
      status === statusOf(incidents, blindSpot !== undefined),
    'The status does not follow from the incidents',
  );
const failed = z.object({ error: text });
const change = z.object({
  at: moment,
  notBefore: moment.optional(),
  object: objectRef.extend({ kind: id }),
  text,
  manager: text.optional(),
  operator: text.optional(),
  underliesAll: z.boolean().optional(),
});
const head = z.object({
  ticket: id,
  revision: z.string(),
  readingId: id,
  observedAt: moment.optional(),
  changes: list(change, 500).optional(),
});

type Judged = Exclude<Push['reading'], { error: string } | undefined>;

/** Fails when a reading gains a field that the schemas would drop. */
export type SchemasAreComplete = Holds<
  Same<
    z.infer<typeof judged> & { change: z.infer<typeof change> },
    Omit<Judged, 'verdict'> & {
      change: ObservedChange;
      verdict: Omit<Judged['verdict'], 'readiness' | 'deprecatedApis'> & {
        deprecatedApis?: NonNullable<
          Judged['verdict']['deprecatedApis']
        >[number][];
      };
    }
  >
>;

/** A request's body, without the fields that a push does not have. Throws with the first that is wrong. */
export function readPush(body: { reading?: object }): Push {
  const reading = body.reading && 'error' in body.reading ? failed : judged;
  const { data, error } = head
    .extend({ reading: reading.optional() })
    .safeParse(body);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(
    `The field '${path.join('.')}' of the push is wrong: ${message.slice(0, 300)}. Is cluster-health push of the portal's version?`,
  );
}

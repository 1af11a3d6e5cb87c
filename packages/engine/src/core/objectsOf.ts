import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { distinct } from './collections';
import { Diagnosis } from './Verdict';

/** The objects that an incident names, its cause first. */
export function objectsOf({
  cause,
  evidence,
  symptoms,
}: Diagnosis): ObjectRef[] {
  return distinct([
    cause,
    ...[...evidence, ...symptoms].map(each => each.object),
  ]);
}

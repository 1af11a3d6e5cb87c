import type { Evidence } from '@cluster-health/backstage-plugin-cluster-health-common';
import { uniqueBy } from '../core/collections';
import { abridge } from '../core/prose';
import { withoutHeader } from '../core/withoutHeader';
import { evidenceLine, firstOf } from './wording';

/** About two lines of a terminal. */
const LENGTH = 200;

/** The first few pieces of evidence, short, and without a log's retries. */
export function decisiveEvidence(evidence: readonly Evidence[]): string[] {
  const bare = evidence.map(each =>
    each.log ? { ...each, text: withoutHeader(each.text) } : each,
  );
  return firstOf(
    uniqueBy(bare, each =>
      each.log ? each.text.replace(/\d+/g, '') : evidenceLine(each),
    ).map(each => evidenceLine({ ...each, text: abridge(each.text, LENGTH) })),
  );
}

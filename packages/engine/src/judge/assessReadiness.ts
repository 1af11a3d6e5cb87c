import type {
  Blocker,
  Facts,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { BlockerCheck, Obstacle, Unseen } from '../core/BlockerCheck';
import { ClusterView } from '../core/ClusterView';
import { distinct, groupsOf, uniqueBy } from '../core/collections';
import { Ending } from '../core/ExpirySource';
import { JudgedReadiness, Unlinked } from '../core/JudgedOutlook';
import { kindId } from '../core/Kind';
import { clip, listed } from '../core/prose';
import { refKey } from '../core/refs';
import { JudgeOptions } from '../core/Verdict';

const LIMIT_OF_A_CHECK = 20;

interface Subject {
  view: ClusterView;
  facts: Facts;
  settings: JudgeOptions['checks'];
}

export function runbookOf(
  id: string,
  { object, values }: Pick<Ending, 'object' | 'values'>,
): Pick<Unlinked<Blocker>, 'runbook' | 'runbookValues'> {
  const all = Object.entries({
    kind: object && kindId(object).toLowerCase(),
    namespace: object?.namespace,
    name: object?.name,
    ...values,
  }).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return { runbook: { id }, runbookValues: Object.fromEntries(all) };
}

function outcomesOf(
  check: BlockerCheck,
  { view, facts, settings }: Subject,
): (Obstacle | Unseen)[] {
  if (settings?.[check.id]?.enabled === false)
    return [{ unseen: `Check ${check.id}: switched off.`, harmless: true }];
  try {
    return [...check.run(view, facts)];
  } catch (error) {
    return [{ unseen: `Check ${check.id}: it failed with ${error}` }];
  }
}

function wordsFor(alike: Unseen[]): string {
  const kinds = distinct(alike.map(each => each.kind && `${each.kind}s`));
  const { unseen } = alike[0];
  return clip(kinds.length ? `${listed(kinds, 10)}: ${unseen}` : unseen, 600);
}

/** Runs `checks`. Of `faults`, which the other checks found, those count whose object is no blocker already. */
export function assessReadiness(
  checks: readonly BlockerCheck[],
  subject: Subject,
  {
    faults,
    gaps,
  }: { faults: Unlinked<Blocker>[]; gaps: (string | false | undefined)[] },
): JudgedReadiness {
  const unseen = gaps.flatMap((gap): Unseen[] =>
    gap ? [{ unseen: gap }] : [],
  );
  const found: { check: string; obstacle: Obstacle }[] = [];
  for (const check of checks) {
    for (const each of outcomesOf(check, subject)) {
      if ('unseen' in each) unseen.push(each);
      else found.push({ check: check.id, obstacle: each });
    }
  }
  const named = new Set(found.map(each => refKey(each.obstacle.object)));
  const further = uniqueBy(faults, each => refKey(each.object)).filter(
    each => !named.has(refKey(each.object)),
  );
  const firstOfEach = <T extends { check: string }>(all: T[]) =>
    groupsOf(all, each => each.check).flatMap(group =>
      group.slice(0, LIMIT_OF_A_CHECK),
    );
  const blockerCount = found.length + further.length;
  const clear = unseen.every(each => each.harmless) ? 'ready' : 'unknown';
  return {
    state: blockerCount ? 'blocked' : clear,
    blockers: [
      ...firstOfEach(found).map(({ check, obstacle }) => ({
        object: obstacle.object,
        check,
        message: clip(obstacle.message, 600),
        ...runbookOf(check, obstacle),
      })),
      ...firstOfEach(further),
    ],
    blockerCount,
    unchecked: groupsOf(unseen, each => each.unseen).map(wordsFor),
  };
}

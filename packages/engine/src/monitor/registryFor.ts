import type { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import { BlockerCheck } from '../core/BlockerCheck';
import { builtInId } from '../core/builtInId';
import { Check } from '../core/Check';
import { ExtraCheck } from '../core/ExtraCheck';
import { Pack } from '../core/Pack';
import { Registry } from '../core/Registry';
import { JudgeOptions } from '../core/Verdict';
import { builtIn } from '../packs';
import { builtInRunbooks } from '../sources/runbookLibrary';
import { customKind } from './added/customKind';
import { toCheck } from './added/toCheck';

/**
 * The ids of the built-in checks, beside added checks whose ids are `taken`.
 *
 * @public
 */
export function listCheckIds(taken: readonly string[] = []): string[] {
  return [...builtIn.checks, ...builtIn.blockerChecks].map(check =>
    builtInId(check.id, taken),
  );
}

/**
 * The built-in runbooks, with their placeholders unfilled, beside added ones whose ids are `taken`.
 *
 * @public
 */
export function listRunbooks(taken: readonly string[] = []): Runbook[] {
  return builtInRunbooks().map(each => ({
    ...each,
    id: builtInId(each.id, taken),
  }));
}

function withAdded(added: readonly ExtraCheck[]): Registry {
  const taken = added.map(each => each.id);
  const renamed = (check: Check): Check => ({
    ...check,
    id: builtInId(check.id, taken),
    runbook: builtInId(check.runbook ?? check.id, taken),
  });
  const withFreeId = (check: BlockerCheck): BlockerCheck => ({
    ...check,
    id: builtInId(check.id, taken),
  });
  const declared = added.flatMap(each => each.kinds ?? []);
  const kinds = added.map(check =>
    (check.kinds ?? []).map(each => customKind(each, declared)),
  );
  const widened = kinds.flat().filter(kind => kind.widened);
  const own: Pack = {
    id: 'added',
    title: 'Added checks',
    kinds: kinds.flat().filter(kind => !kind.widened),
    checks: added.map((each, index) => toCheck(each, kinds[index])),
  };
  return new Registry([
    ...builtIn.packs.map(pack => ({
      ...pack,
      kinds: pack.kinds?.map(
        kind => widened.find(each => each.id === kind.id) ?? kind,
      ),
      checks: pack.checks.map(renamed),
      upgradeChecks: pack.upgradeChecks?.map(withFreeId),
      readinessChecks: pack.readinessChecks?.map(withFreeId),
    })),
    own,
  ]);
}

/** A fleet's clusters share one list of added checks. */
const registries = new WeakMap<object, Registry>();

/** The packs by which a cluster is read and judged: the built-in ones, and one of the added checks. */
export function registryFor({ extraChecks }: JudgeOptions): Registry {
  if (!extraChecks?.length) return builtIn;
  const registry = registries.get(extraChecks) ?? withAdded(extraChecks);
  registries.set(extraChecks, registry);
  return registry;
}

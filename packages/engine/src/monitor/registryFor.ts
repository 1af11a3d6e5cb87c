import type { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import { BlockerCheck } from '../core/BlockerCheck';
import { builtInId } from '../core/builtInId';
import { Check } from '../core/Check';
import { ExtraCheck } from '../core/ExtraCheck';
import { Kind } from '../core/Kind';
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
    kinds: kinds
      .flat()
      .filter(kind => !kind.widened)
      .map((kind): Kind => {
        const readers = added.filter((_, index) =>
          kinds[index].some(each => each.id === kind.id),
        );
        return {
          ...kind,
          passedOver: (objects, now) =>
            readers.reduce(
              (left, check) => check.passesOver?.(left, now) ?? [],
              objects,
            ),
        };
      }),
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

/** A fleet's clusters share one list of added checks, and a registry for each choice of those that are off. */
const registries = new WeakMap<object, Map<string, Registry>>();

/** The packs by which a cluster is read and judged: the built-in ones, and one of the added checks. */
export function registryFor({ extraChecks, checks }: JudgeOptions): Registry {
  if (!extraChecks?.length) return builtIn;
  const isOff = ({ id }: ExtraCheck) => checks?.[id]?.enabled === false;
  const key = extraChecks.map(isOff).join();
  const made = registries.get(extraChecks) ?? new Map<string, Registry>();
  const registry =
    made.get(key) ??
    // One that is off leaves its kinds to the general check.
    withAdded(
      extraChecks.map(each => (isOff(each) ? { ...each, kinds: [] } : each)),
    );
  registries.set(extraChecks, made.set(key, registry));
  return registry;
}

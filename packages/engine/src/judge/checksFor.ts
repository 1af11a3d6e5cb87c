import { Check } from '../core/Check';
import { ExtraCheck } from '../core/ExtraCheck';
import { JudgeOptions } from '../core/Verdict';
import { builtInChecks, builtInId } from '../packs/builtInChecks';

/** An added check names kinds by text, unless it is one of the engine's own making. */
function toCheck(check: ExtraCheck & { onView?: Check }): Check {
  return (
    check.onView ?? {
      ...check,
      run: (state, now) =>
        check.run(
          {
            list(name, scope) {
              const kind = state.registry.find(name);
              if (!kind) throw new Error(`The kind ${name} is not read`);
              return state.list(kind, scope);
            },
          },
          now,
        ),
    }
  );
}

/** The built-in checks and the added ones, each under an id of its own. */
export function checksFor({ extraChecks = [] }: JudgeOptions): Check[] {
  const taken = extraChecks.map(each => each.id);
  const own = builtInChecks.map(check => {
    const { id, runbook = id } = check;
    return taken.includes(id) || taken.includes(runbook)
      ? {
          ...check,
          id: builtInId(id, taken),
          runbook: builtInId(runbook, taken),
        }
      : check;
  });
  return [...own, ...extraChecks.map(toCheck)];
}

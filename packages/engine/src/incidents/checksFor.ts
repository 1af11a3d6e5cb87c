import { builtInChecks, builtInId } from '../checks/builtInChecks';
import { Check } from '../checks/Check';
import { JudgeOptions } from './Verdict';

/** The built-in checks and the added ones, each under an id of its own. */
export function checksFor({ extraChecks = [] }: JudgeOptions): Check[] {
  const taken = extraChecks.map(each => each.id);
  const builtIn = builtInChecks.map(check => {
    const { id, runbook = id } = check;
    return taken.includes(id) || taken.includes(runbook)
      ? {
          ...check,
          id: builtInId(id, taken),
          runbook: builtInId(runbook, taken),
        }
      : check;
  });
  return [...builtIn, ...extraChecks];
}

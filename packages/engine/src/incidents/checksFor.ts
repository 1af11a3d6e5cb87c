import { builtInChecks } from '../checks/builtInChecks';
import { Check } from '../checks/Check';
import { JudgeOptions } from './Verdict';

export function checksFor({ extraChecks = [] }: JudgeOptions): Check[] {
  return [...builtInChecks, ...extraChecks];
}

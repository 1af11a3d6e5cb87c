import { Check } from '../../core/Check';
import { judgeLogs } from './judgeLogs';
import { logRules } from './logRules';

/** A check for each rule. None has a grace period: nobody can wait one out on a paste. */
export const logChecks: readonly Check[] = logRules.map(rule => ({
  id: rule.id,
  subject: rule.subject,
  runbook: rule.runbook,
  graceSeconds: 0,
  run: state =>
    state
      .memo(judgeLogs)
      .filter(each => each.rule === rule && each.state !== 'ended')
      .map(each => each.finding),
}));

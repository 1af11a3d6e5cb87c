import {
  cluster,
  headlines,
  judgeObjects,
} from '../__testUtils__/judgeObjects';
import { scenarios } from '../__testUtils__/scenarios';
import { trimKeepingOutput } from '../model/trim';
import { builtIn } from '.';

const stateChecks = builtIn.checks.filter(check => !('onLog' in check));
/** They fire in pastes.test.ts. */
const ONLY_IN_TEXT = ['pasted-trouble', 'etcd-member-unhealthy'];
const verdictOf = ({ objects, probes, unread }) =>
  judgeObjects(cluster(objects, unread), { probes, keep: trimKeepingOutput });

describe.each(Object.entries(scenarios))('%s', (_subject, cases) => {
  it.each(cases.map(each => [each.name, each]))('%s', (_name, scenario) => {
    const verdict = verdictOf(scenario);

    expect(verdict.partial).toBe(false);
    expect(headlines(verdict)).toEqual(scenario.incidents ?? []);
    const text = scenario.incidents
      ? verdict.incidents
          .map(each => `${each.title} ${each.explanation}`)
          .join('\n')
      : verdict.activity.map(each => each.text).join('\n');
    for (const words of scenario.says ?? []) expect(text).toContain(words);
    expect(text).not.toMatch(/undefined|NaN|\[object/);
    expect(verdict.incidents.filter(each => !each.evidence.length)).toEqual([]);
    const spokenOf = verdict.incidents.flatMap(({ cause, symptoms }) => [
      cause,
      ...symptoms.map(each => each.object),
    ]);
    const overdue = verdict.outlook.expiries.filter(each => each.overdue);
    for (const { object } of overdue) expect(spokenOf).toContainEqual(object);
  });
});

it('has a scenario in which each check fires', () => {
  const fired = Object.values(scenarios)
    .flat()
    .flatMap(scenario => verdictOf(scenario).incidents)
    .flatMap(incident =>
      [incident, ...incident.symptoms].map(each => each.check),
    );

  expect(
    stateChecks
      .map(check => check.id)
      .filter(id => ![...fired, ...ONLY_IN_TEXT].includes(id)),
  ).toEqual([]);
});

it('gives each check an id of its own', () => {
  expect(new Set(builtIn.checks.map(check => check.id)).size).toBe(
    builtIn.checks.length,
  );
});

it('gives each check its row in the manual', () => {
  expect(stateChecks.filter(check => !check.finds)).toEqual([]);
});

import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { groupsOf, uniqueBy } from '../../core/collections';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { UNNAMED } from '../../core/LogDigest';
import { Sign } from '../../core/Paste';
import { listed, quote, sentences } from '../../core/prose';
import { describeRef, ObjectRef, refKey, refsOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { mentionedIn } from '../../model/mentionedIn';
import { nodeOutages } from '../../model/nodeOutage';
import { byTelling } from '../../model/warnings';

const RUNS_ON_NODES = /^(Pod|DaemonSet|Deployment|ReplicaSet|StatefulSet)$/;

function called(object: ObjectRef): string {
  if (object.kind === 'Component') return object.name;
  if (object.name !== UNNAMED)
    return describeRef(object).replace(/^Object /, '');
  return object.kind === 'Object' ? 'An object' : `An unnamed ${object.kind}`;
}

function toFinding(state: ClusterView, all: Sign[]): Finding {
  const signs = all.toSorted(
    (a, b) =>
      byTelling(a.message, b.message) || (b.lastAt ?? 0) - (a.lastAt ?? 0),
  );
  const [{ object, fault, message }] = signs;
  const mentioned = mentionedIn(state, message);
  // A whole component is blamed only for want of an object.
  const isNamed = object.name !== UNNAMED && object.kind !== 'Component';
  const [cause = object] = mentioned.filter(
    each => !isNamed || each.kind !== 'Component',
  );
  const said = `${called(object)} ${fault}`;
  const [, second] = uniqueBy(signs, each => each.fault);
  const isOwn = refKey(cause) === refKey(object);
  return {
    object: cause,
    identity: refKey(object),
    severity: 'info',
    title: isOwn
      ? said
      : `${called(cause)} fails: ${said.replace(/^An /, 'an ')}`,
    explanation: sentences(
      message
        ? `${said}: ${quote(message, second?.message ? 360 : 520)}`
        : `${said}.`,
      second &&
        `It also ${second.fault}${second.message ? `: ${quote(second.message, 160)}` : '.'}`,
    ),
    evidence: uniqueBy(signs, each => `${each.fault}${each.message}`)
      .slice(0, 5)
      .map(each =>
        evidence(
          object,
          sentences(`It ${each.fault}.`, each.message),
          each.lastAt,
        ),
      ),
    since: earliest(signs.map(each => each.since)),
    graceSeconds: signs.some(each => each.isFailure) ? 0 : undefined,
    explains: [object],
    dependsOn: refsOf(
      mentioned,
      object,
      RUNS_ON_NODES.test(object.kind) &&
        state
          .memo(nodeOutages)
          .slice(0, 5)
          .map(each => each.node),
    ),
    alike: {
      key: isOwn ? `pasted|${object.kind}|${fault}` : `pasted|${refKey(cause)}`,
      describe: findings =>
        isOwn
          ? {
              explanation: `${findings[0].explanation} So it is with ${listed(findings.slice(1).map(each => each.object.name))}.`,
            }
          : {},
    },
    values: object.name === UNNAMED ? { name: undefined } : undefined,
  };
}

export const pastedTrouble: Check = {
  id: 'pasted-trouble',
  subject: 'workloads',
  finds:
    'Warning, if nothing else in the text is one. A pasted row, description or Event shows a fault that no other check speaks of.',
  graceSeconds: 180,
  acceptsRows: true,
  lastResort: true,
  run: state =>
    groupsOf(state.paste?.signs ?? [], each => refKey(each.object)).map(signs =>
      toFinding(state, signs),
    ),
};

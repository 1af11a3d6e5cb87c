import type { Subject } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Check } from '../../core/Check';
import { UNNAMED } from '../../core/LogDigest';
import { LogRecord } from '../../core/LogRecord';
import { Message, progress } from '../../core/Message';
import { quote, sentences } from '../../core/prose';
import { fullName, ObjectRef, refKey } from '../../core/refs';
import { MINUTE } from '../../core/time';
import { withoutHeader } from '../../core/withoutHeader';
import { logChecks } from './judgeLogs';
import { LogCheck, LoggedFault } from './LogCheck';
import { OWN_NODE, WRITER } from './logObjects';
import { LogRule, LogRuleFamily } from './LogRule';
import { nodeFacts, ownNode } from './ownNode';
import { persists, recurs, retriedAtOnce, SLOWEST_RETRY } from './recurrence';
import { called } from './wording';

/** Container ids, UIDs, encoded blobs, and the head of a logged Event. */
const CLUTTER =
  / ?"?\b[\da-f]{64}\b"?|\(?\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b\)?|Event\(v1\.ObjectReference\{[^}]{0,600}\}\): |rpc error: code = (?:Unknown|Internal) desc = |(?<= )[\w+=-]{80,}/g;
/** How much of a message is quoted, and how much of that before a rule's phrase. */
const QUOTED = 280;
const LEAD = 60;

interface Match {
  rule: LogRule;
  phrase: string;
  object: ObjectRef;
}

function matchIn(text: string, family: LogRuleFamily): Match | undefined {
  for (const rule of family.rules) {
    const { says, pattern, unless, blames = family.blames } = rule;
    const phrase = says.find(each => text.includes(each));
    const found = phrase && (pattern ? pattern.exec(text) : { groups: {} });
    if (!found || unless?.test(text)) continue;
    const object =
      typeof blames === 'function' ? blames(found.groups ?? {}) : blames;
    return { rule, phrase, object };
  }
  return undefined;
}

function decisivePart(record: LogRecord, phrase: string): string {
  const { gist } = record;
  const bare = withoutHeader(record.text);
  const whole = bare.includes(phrase) && !gist.includes(phrase) ? bare : gist;
  const text = whole.replace(CLUTTER, '');
  const start = Math.min(text.indexOf(phrase) - LEAD, text.length - QUOTED);
  return start > 0 ? `…${text.slice(start).replace(/^\S{1,40}/, '')}` : text;
}

function endingsOf(rule: LogRule, family: LogRuleFamily): string[] {
  return [...(rule.endedBy ?? []), ...(family.endedBy ?? [])];
}

function toMessage(family: LogRuleFamily): Message {
  const { rank, rules } = family;
  return {
    rank,
    lastResort: true,
    triggers: [
      ...new Set(
        rules.flatMap(rule => [...rule.says, ...endingsOf(rule, family)]),
      ),
    ],
    mentions(text) {
      const { object, rule } = matchIn(text, family) ?? {};
      return object && object.name !== UNNAMED && !rule?.commonplace
        ? [object]
        : [];
    },
    read(record) {
      const match = matchIn(record.text, family);
      const excused = match?.rule.ifLasting ? record.conflict : record.harmless;
      if (match && !excused) {
        const message = decisivePart(record, match.phrase);
        const facts = { ...nodeFacts(record), message };
        const { id: topic, ifLasting, commonplace } = match.rule;
        return [
          {
            topic,
            object: match.object,
            facts,
            exits: !ifLasting && !commonplace,
          },
        ];
      }
      const ended = rules
        .filter(rule => endingsOf(rule, family).some(each => record.has(each)))
        .flatMap(rule => progress(`${rule.id}-over`, WRITER));
      return ended.length ? ended : undefined;
    },
  };
}

/** Without times, only the number of lines tells a start-up from a fault. */
function goesOn(logged: LoggedFault): boolean {
  return recurs(logged.last.at === undefined ? 5 : 3, MINUTE)(logged);
}

function toCheck(rule: LogRule, family: LogRuleFamily): LogCheck {
  const { id, severity = 'warning', means, next, explains = [] } = rule;
  const causes = [...family.rules.map(each => each.id), ...(rule.after ?? [])];
  return {
    id,
    runbook: rule.runbook ?? family.runbook,
    recoveries: (_, log) => log.all(`${id}-over`),
    endsAfter: rule.ifLasting ? retriedAtOnce : () => SLOWEST_RETRY,
    alarms: rule.ifLasting ? goesOn : recurs(1),
    inconclusive: 'minor',
    ...(rule.commonplace && {
      commonplace: true,
      endsAfter: undefined,
      alarms: persists,
      inconclusive: undefined,
    }),
    describe(logged, log) {
      const node = ownNode(log);
      const isOwn = refKey(logged.object) === refKey(OWN_NODE);
      const object = isOwn ? node : logged.object;
      const nodeName = node.name === UNNAMED ? undefined : node.name;
      const dependsOn = log.blamedBy(
        ({ topic }) =>
          causes.includes(topic) || (next && !explains.includes(topic)),
      );
      const command = next
        ?.replace('NAMESPACE', object.namespace ?? '$&')
        .replace('POD', object.kind === 'Pod' ? object.name : '$&')
        .replace('COMPONENT', object.name)
        .replace('NODE', nodeName ?? '$&');
      return {
        object,
        severity,
        title: rule.title
          .replace('{name}', () => fullName(object))
          .replace('{node}', () => called('node', node)),
        explanation: sentences(
          `The log says ${quote(logged.facts.message, QUOTED)}.`,
          means,
          command &&
            `This is a symptom; for its cause, run \`${command}\` and paste the output.`,
        ),
        dependsOn,
        explains: log
          .blamedFor(...explains)
          .filter(
            each => !dependsOn.some(cause => refKey(cause) === refKey(each)),
          ),
        role: dependsOn.length ? undefined : 'root',
        values: {
          node: nodeName,
          ...(object.kind === 'Pod' && { pod: object.name }),
          ...(object.kind === 'Component' && { name: undefined }),
        },
      };
    },
  };
}

/** A family's message and checks, for a pack's lists. The message also tells what an Event or a condition mentions. */
export function logRules(
  subject: Subject,
  family: LogRuleFamily,
): { message: Message; checks: Check[] } {
  const checks = family.rules.map(rule => toCheck(rule, family));
  return {
    message: toMessage(family),
    checks: logChecks(family.rank, subject, checks),
  };
}

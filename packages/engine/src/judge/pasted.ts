import type { Unchecked } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { canCause, canRaise } from '../core/Finding';
import { UNNAMED } from '../core/LogDigest';
import { Paste } from '../core/Paste';
import { clip, listed, plural, quote, sentences } from '../core/prose';
import { ObjectRef, refKey } from '../core/refs';
import { earliest, MINUTE } from '../core/time';
import { Diagnosis } from '../core/Verdict';
import { WRITER } from '../model/logs/logObjects';
import { byTelling } from '../model/warnings';
import { CausalTree } from './correlate';
import { subjectsOf } from './possibleCauses';
import { TimedFinding } from './runChecks';
import { alarmsOf, membersOf } from './toDiagnosis';

/** Nobody can wait out a grace period on a paste. What is younger than this is still starting. */
const PATIENCE = 3 * MINUTE;
const EXPLANATION_LIMIT = 800;
const MOST_LINKS = 200;
const BY_NODE =
  /\bEvicted\b|low on resource|node\.kubernetes\.io\/(?:\w+-pressure|not-ready|unreachable)/;

const isQuoting = (text: string) => /“(?!no message”)/.test(text);
const isOfLog = ({ check }: TimedFinding) => 'onLog' in check;
const isOfPods = ({ check }: TimedFinding) => check.id.startsWith('pod-');
const isRow = ({ name }: ObjectRef, { rows }: Paste) =>
  [...rows].some(each => each.metadata.name === name);
const isAbout = (finding: TimedFinding, keys: Set<string>) =>
  subjectsOf(finding).some(each => keys.has(refKey(each)));

function withoutLastResorts(findings: readonly TimedFinding[]): TimedFinding[] {
  const spokenOf = new Set(
    findings
      .filter(
        each =>
          canRaise(each) &&
          !each.check.lastResort &&
          each.check.subject !== 'events',
      )
      .flatMap(subjectsOf)
      .map(refKey),
  );
  return findings.filter(
    each => !each.check.lastResort || !spokenOf.has(refKey(each.object)),
  );
}

/** What the names of a product's Service, operator and pods begin with. */
function familyOf(name: string): string {
  return (
    /^(?:(?:kube|openshift|cluster|aws|node)-)?[a-z0-9]*/.exec(name)?.[0] ||
    name
  );
}

/** Rows have no labels or selectors, so names tell which pods serve what. */
function withPodsByName(
  finding: TimedFinding,
  pods: readonly TimedFinding[],
): TimedFinding {
  const { object, dependsOn = [], values = {} } = finding;
  if (isOfPods(finding) || object.kind === 'Pod') return finding;
  const served: Pick<ObjectRef, 'name' | 'namespace'>[] = [
    ...[object, ...dependsOn].filter(
      each => each.kind !== 'Node' && each.kind !== 'Pod',
    ),
    ...(values.service
      ? [
          {
            name: values.service,
            namespace: values.serviceNamespace ?? values.namespace,
          },
        ]
      : []),
  ];
  const serving = pods.filter(({ object: pod }) =>
    served.some(
      ({ name, namespace = pod.namespace }) =>
        familyOf(name) === familyOf(pod.name) &&
        namespace === (pod.namespace ?? namespace),
    ),
  );
  return {
    ...finding,
    dependsOn: [...dependsOn, ...serving.map(each => each.object)],
  };
}

/** A row does not say which node evicted its pod or turns it away, so it is the one that is unwell. */
function withNodes(
  finding: TimedFinding,
  nodes: readonly ObjectRef[],
): TimedFinding {
  const { object, explanation, dependsOn = [] } = finding;
  return object.kind !== 'Node' && BY_NODE.test(explanation)
    ? { ...finding, dependsOn: [...dependsOn, ...nodes] }
    : finding;
}

/**
 * Rows have no owners, but what a controller makes is named after its owner. And of
 * objects that fail alike, one is described as an example of the rest.
 */
function withKin(
  finding: TimedFinding,
  findings: readonly TimedFinding[],
  paste: Paste,
): TimedFinding {
  const { object, check, dependsOn = [] } = finding;
  const isExplained = (about: ObjectRef) =>
    paste.signs.some(
      each => each.message && refKey(each.object) === refKey(about),
    );
  if (!isRow(object, paste) || isOfLog(finding) || isExplained(object))
    return finding;
  const kin = findings.filter(({ object: other, check: otherCheck }) =>
    other.kind === object.kind
      ? otherCheck === check && other.kind === 'Node'
      : !/^(Node|Namespace|Pod)$/.test(object.kind) &&
        other.name.startsWith(`${object.name}-`) &&
        other.namespace === object.namespace,
  );
  return {
    ...finding,
    dependsOn: [
      ...dependsOn,
      ...kin.map(each => each.object).filter(isExplained),
    ],
  };
}

/** Without their errors, nothing tells apart the pods of one namespace that are in the same state. */
function withLikePods(finding: TimedFinding, paste: Paste): TimedFinding {
  const { check, object, explanation } = finding;
  const isBare =
    !isQuoting(explanation) &&
    subjectsOf(finding).some(each => isRow(each, paste));
  if (!isOfPods(finding) || !isBare || finding.alike?.key.startsWith('rows|'))
    return finding;
  return {
    ...finding,
    alike: {
      key: `rows|${check.id}|${object.namespace}`,
      describe: ([first, ...others]) => ({
        title: `${first.title}, like ${plural(others.length, 'other')}`,
        explanation: `${first.explanation} So it is with ${listed(
          others.map(each => each.object.name),
          6,
        )}, which may have the same cause.`,
      }),
    },
  };
}

/**
 * A log among objects is that of what is unwell. A fault that it names explains
 * its writer's trouble; an error that names nobody is quoted in that trouble.
 */
function withLogs(
  findings: readonly TimedFinding[],
  logsOf: readonly ObjectRef[],
): TimedFinding[] {
  const logged = findings.filter(each => isOfLog(each) && canRaise(each));
  const others = findings.filter(
    each => !isOfLog(each) && canRaise(each) && canCause(each),
  );
  const named = new Set(logsOf.map(refKey));
  const nodes = others.filter(each => each.object.kind === 'Node');
  const [only, another] =
    [nodes, others.filter(isOfPods), others].find(each => each.length) ?? [];
  const writers = named.size ? others.filter(each => isAbout(each, named)) : [];
  if (!named.size && only && !another && only.object.kind !== 'Component')
    writers.push(only);

  const subjectsIn = ({ object }: TimedFinding) => {
    const isPartOfNode =
      object.kind === 'Component' &&
      !/^(etcd|kube-apiserver)$/.test(object.name) &&
      nodes.includes(writers[0]);
    if (refKey(object) === refKey(WRITER) || isPartOfNode) return writers;
    return others.filter(
      ({ object: other }) =>
        other.kind === object.kind &&
        [UNNAMED, other.name].includes(object.name),
    );
  };
  return findings.flatMap(finding => {
    const { dependsOn = [], explanation, severity } = finding;
    if (
      logged.includes(finding) &&
      severity === 'info' &&
      subjectsIn(finding).length
    )
      return [];
    if (logged.includes(finding))
      return {
        ...finding,
        severity: finding.check.lastResort && only ? 'info' : severity,
        dependsOn: [
          ...dependsOn,
          ...subjectsIn(finding).map(each => each.object),
        ],
      };
    const quoted = logged.find(each => subjectsIn(each).includes(finding));
    const causes = writers.includes(finding)
      ? logged.filter(
          each =>
            !subjectsIn(each).length &&
            !each.dependsOn?.includes(finding.object),
        )
      : [];
    const said =
      quoted && (/“([^]*?)”/.exec(quoted.explanation)?.[1] ?? quoted.title);
    return {
      ...finding,
      dependsOn: [...dependsOn, ...causes.map(each => each.object)],
      evidence: [...finding.evidence, ...(quoted?.evidence ?? [])],
      explanation: said
        ? `${clip(explanation, 330)} The log says ${quote(said, 260)}`
        : explanation,
    };
  });
}

/** Fits findings to a paste, which has one moment, few fields, and only what someone thought worth showing. */
export function asPasted(
  all: readonly TimedFinding[],
  { paste, now }: ClusterView,
): TimedFinding[] {
  if (!paste) return [...all];
  const failed = new Set(
    paste.signs.filter(each => each.isFailure).map(each => refKey(each.object)),
  );
  const isPlanned = ({ plannedUntil = now }: TimedFinding) =>
    plannedUntil > now;
  const operations = all.filter(
    each =>
      each.meanwhile &&
      (isPlanned(each)
        ? !each.undated
        : each.role === 'contributing' && each.object.kind !== 'Node'),
  );
  const began = earliest(operations.map(each => each.since));

  function timed(finding: TimedFinding): TimedFinding {
    const { since = -Infinity, dueAt, undated, severity, check } = finding;
    const hasFailed = isAbout(finding, failed);
    if (
      isOfLog(finding) ||
      !canRaise(finding) ||
      (isPlanned(finding) && !undated)
    )
      return finding;
    if (operations.length && !hasFailed) {
      // What cannot date itself may have come with the operation.
      const isUndatedWarning =
        undated &&
        severity !== 'critical' &&
        check.subject === 'operators' &&
        began !== undefined;
      const grace = 1000 * (finding.graceSeconds ?? check.graceSeconds);
      return isUndatedWarning
        ? { ...finding, dueAt: Math.max(dueAt, began + grace) }
        : finding;
    }
    const isDue = dueAt > now && (hasFailed || now - since >= PATIENCE);
    return isDue
      ? {
          ...finding,
          dueAt: now,
          plannedUntil: undefined,
          severity: 'info',
          isEarly: severity !== 'info' && !isPlanned(finding),
        }
      : finding;
  }

  const findings = withoutLastResorts(all).map(timed);
  if (findings.length > MOST_LINKS) return findings;
  const pods = findings.filter(isOfPods);
  const nodes = findings
    .map(each => each.object)
    .filter(each => each.kind === 'Node');
  return withLogs(
    findings
      .map(each => withPodsByName(each, pods))
      .map(each => withNodes(each, nodes))
      .map(each => withKin(each, findings, paste))
      .map(each => withLikePods(each, paste)),
    paste.logsOf,
  );
}

/**
 * A paste does not show who depends on what, and is about something. So where
 * nothing in it alarms, its weightiest fault is not left as an application's own.
 */
export function raiseLead(
  trees: readonly CausalTree[],
  { paste, now }: ClusterView,
): void {
  if (
    !paste ||
    trees.some(tree =>
      alarmsOf(tree, now).some(each => each.severity !== 'info'),
    )
  )
    return;
  const shown = new Set(paste.signs.map(each => refKey(each.object)));
  const failed = new Set(
    paste.signs.filter(each => each.isFailure).map(each => refKey(each.object)),
  );
  const isShown = (each: TimedFinding) =>
    !isOfLog(each) &&
    (each.check.lastResort ||
      isAbout(each, shown) ||
      (each.isEarly && isRow(each.object, paste)));
  const weight = (tree: CausalTree) =>
    tree.symptoms.length +
    100 * Number(!tree.cause.check.lastResort) +
    50 * Number(membersOf(tree).some(each => isAbout(each, failed)));
  const [lead] = trees
    .filter(tree => alarmsOf(tree, now).some(isShown))
    .sort((a, b) => weight(b) - weight(a));
  const alarm = lead && alarmsOf(lead, now).find(isShown);
  if (alarm) alarm.severity = 'warning';
}

/** The words of the text that bear most on an incident, if its explanation lacks them. */
function unquoted(
  { cause, symptoms, evidence, explanation }: Diagnosis,
  { signs, errors }: Paste,
): string | undefined {
  const isQuoted = (text = '') => {
    const line = clip(text, Infinity);
    return [line.slice(0, 60), line.slice(-60)].every(each =>
      explanation.includes(each),
    );
  };
  const keys = [
    cause,
    ...[...evidence, ...symptoms].flatMap(each => each.object ?? []),
  ].map(refKey);
  const [sign] = signs
    .filter(each => each.message && keys.includes(refKey(each.object)))
    .sort(
      (a, b) =>
        byTelling(a.message, b.message) ||
        keys.indexOf(refKey(a.object)) - keys.indexOf(refKey(b.object)) ||
        (b.lastAt ?? 0) - (a.lastAt ?? 0),
    );
  // An explanation that quotes something has no need of its effects' words.
  const isBare = !isQuoting(explanation);
  const isOwn = sign && refKey(sign.object) === refKey(cause);
  const hasLog = evidence.some(each => each.log);
  return [
    isOwn || isBare ? sign?.message : undefined,
    hasLog && !isBare ? undefined : errors[0],
  ].find(each => !isQuoted(each));
}

/** Adds what else the text says of an incident. Where the text shows a fault and not its cause, says what to run next. */
export function withNextStep(
  diagnosis: Diagnosis,
  { paste }: ClusterView,
): Diagnosis {
  if (!paste) return diagnosis;
  const { cause, evidence } = diagnosis;
  const logs = new Set(paste.logsOf.map(refKey));
  const [object] = [
    cause,
    ...evidence.flatMap(each => each.object ?? []).slice(0, 1),
  ].filter(each => paste.next.has(refKey(each)));
  const command = object && paste.next.get(refKey(object));
  const said = unquoted(diagnosis, paste);
  const hasRun = command?.includes(' logs ') && logs.has(refKey(object));
  const added = sentences(
    said && `The text also says ${quote(said, 260)}`,
    command &&
      !hasRun &&
      `The text may not show the cause: run \`${command}\` and paste that too.`,
  );
  // A row has no messages, which is not to say that its object has none.
  const explanation = diagnosis.explanation.replace(/: “no message”/g, '.');
  return {
    ...diagnosis,
    explanation: sentences(
      clip(explanation, Math.max(100, EXPLANATION_LIMIT - added.length - 1)),
      added,
    ),
  };
}

/** What the paste's rows and pieces cannot show, so that a healthy one claims no more than it saw. */
export function unseenIn(view: ClusterView): Unchecked[] {
  if (!view.paste) return [];
  return view.registry.packs
    .flatMap(pack => pack.printed ?? [])
    .flatMap(({ kind: named, hides }) => {
      const kind =
        typeof named === 'string' ? view.registry.find(named) : named;
      return hides && kind && view.known(kind).some(each => view.isRow(each))
        ? {
            subject: `${kind.kind} rows`,
            reason: `The text cannot show ${hides}. For that, paste the output of \`kubectl get ${kind.plural}${kind.namespaced ? ' -A' : ''} -o yaml\`.`,
          }
        : [];
    });
}

/** Why the packs would not call the paste healthy. */
export function doubtsOf(view: ClusterView): string[] {
  if (!view.paste) return [];
  return view.registry.packs
    .flatMap(pack => pack.printed ?? [])
    .flatMap(each => each.doubt?.(view) ?? []);
}

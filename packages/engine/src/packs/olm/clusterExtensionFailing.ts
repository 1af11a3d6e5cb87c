import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { conditionEvidence, evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { Condition } from '../../core/metadata';
import { changedAt, conditionOf, createdAt } from '../../core/objects';
import { listed, quote, sentences } from '../../core/prose';
import { ref, refOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { Deployment } from '../../model/kinds/workloads';
import { mentionedIn } from '../../model/mentionedIn';
import { ClusterExtension } from './kinds';

interface Trouble extends Pick<
  Finding,
  'since' | 'onset' | 'graceSeconds' | 'meanwhile'
> {
  /** Follows the extension's name. */
  fault: string;
  /** The one that says why. */
  condition: Condition;
  outlook?: string;
}

const ROLLOUT_SECONDS = 1800;

function unavailable(extension: ClusterExtension): Trouble | undefined {
  const condition = conditionOf(extension, 'Available', 'False');
  return (
    condition && {
      fault: 'is unavailable',
      condition,
      since: changedAt(condition),
    }
  );
}

function rollout(
  extension: ClusterExtension,
  progress: Condition,
  now: number,
): Trouble {
  // The extension's own Progressing stays True, and so keeps the time of the install.
  const conditions = extension.status.activeRevisions.at(-1)?.conditions ?? [];
  const lost = unavailable(extension);
  if (lost && !conditions.length) return lost;
  const absent = conditionOf(extension, 'Installed', 'False');
  return {
    fault: 'does not finish rolling out',
    condition: conditions.find(each => each.type === 'Available') ?? progress,
    outlook: 'Without a progress deadline, OLM waits for ever.',
    since: earliest([...conditions, absent].map(changedAt)) ?? now,
    onset: 'or-earlier',
    graceSeconds: ROLLOUT_SECONDS,
    meanwhile: `ClusterExtension ${extension.metadata.name} is rolling out.`,
  };
}

function troubleOf(
  extension: ClusterExtension,
  now: number,
): Trouble | undefined {
  const progress = conditionOf(extension, 'Progressing');
  // Progressing=True with reason Succeeded is the steady state, whatever becomes of what was installed.
  if (!progress?.reason || progress.reason === 'Succeeded')
    return unavailable(extension);
  if (progress.reason === 'RollingOut')
    return rollout(extension, progress, now);
  const installed = conditionOf(extension, 'Installed', 'True');
  const retrying = progress.status === 'True';
  return {
    fault: installed ? 'cannot be updated' : 'cannot be installed',
    condition: progress,
    outlook: retrying
      ? 'OLM retries for ever, even when the error is permanent.'
      : 'OLM does not try again until the extension is changed.',
    // From Succeeded to Retrying the status stays True, so the condition's time is the install's.
    since: installed && retrying ? undefined : changedAt(progress),
  };
}

function extensionFinding(
  state: ClusterView,
  extension: ClusterExtension,
  { fault, condition, outlook, ...timing }: Trouble,
): Finding {
  const title = `ClusterExtension ${extension.metadata.name} ${fault}`;
  const probes = extension.status.activeRevisions
    .flatMap(each => each.conditions)
    .filter(each => each.reason === 'ProbeFailure' && each !== condition);
  const decisive = [condition, ...probes];
  return {
    ...timing,
    object: refOf(extension),
    severity: 'warning',
    title,
    effect: title,
    explanation: sentences(
      `${title} (${condition.reason}): ${quote(condition.message, 400)}`,
      probes.length && `It waits for ${quote(probes[0].message, 200)}`,
      outlook,
    ),
    evidence: decisive.map(each => conditionEvidence(extension, each)),
    dependsOn: decisive.flatMap(each => mentionedIn(state, each.message)),
    values: {
      installNamespace: extension.spec.namespace,
      serviceAccount: extension.spec.serviceAccount.name,
    },
  };
}

const CONTROLLERS = ['olmv1-system', 'openshift-operator-controller'].map(
  namespace =>
    ref(Deployment, 'operator-controller-controller-manager', namespace),
);

/** The controller writes conditions whether its first try succeeds or fails. A manifest has none either, but was never created. */
function unattended(
  state: ClusterView,
  extension: ClusterExtension,
): Finding[] {
  const since = createdAt(extension);
  if (since === undefined || state.isRow(extension)) return [];
  const title = `ClusterExtension ${extension.metadata.name} has not been taken up by OLM`;
  const why = 'operator-controller is not running, does not lead, or hangs.';
  return [
    {
      object: refOf(extension),
      severity: 'warning',
      title,
      effect: title,
      explanation: `${title}, so it is not installed: ${why}`,
      evidence: [evidence(extension, 'No conditions')],
      since,
      meanwhile: `ClusterExtension ${extension.metadata.name} is being installed.`,
      dependsOn: CONTROLLERS,
      alike: {
        key: 'unattended|operator-controller',
        describe: findings => ({
          object: ref('Component', 'operator-controller'),
          title: `OLM leaves ${findings.length} ClusterExtensions unattended`,
          explanation: `${listed(findings.map(each => each.object.name))} have no status: ${why}`,
        }),
      },
    },
  ];
}

export const clusterExtensionFailing: Check = {
  id: 'clusterextension-failing',
  acceptsRows: true,
  subject: 'operators',
  finds:
    'Warning. An OLM v1 extension reports an error, has no status, has become unavailable, or has been rolling out for 30 min.',
  graceSeconds: 600,
  run: state =>
    state.known(ClusterExtension).flatMap(extension => {
      if (!extension.status.conditions.length)
        return unattended(state, extension);
      const trouble = troubleOf(extension, state.now);
      return trouble ? [extensionFinding(state, extension, trouble)] : [];
    }),
};

import { Complaint } from '../core/Complaint';
import { KindHooks } from '../core/Kind';
import { changedAt, createdAt } from '../core/objects';
import { latest, timeOf } from '../core/time';
import { hasPauseAnnotation, Resource } from './kinds/resource';

type Condition = Resource['status']['conditions'][number];

/** Conditions that speak for the whole object, and are good when true. */
const SUMMARY = /^(Ready|Available|Healthy|Succeeded)$/;
/** Conditions without which an object does not do what its spec says, however ready it is. */
const REQUIRED =
  /^(Synced|Reconciled|ReconcileSuccess|Accepted|Admitted|Programmed|ResolvedRefs|Established|Installed|Valid|Healthy|Available)$/;
/** Conditions about a part or a step. They count where nothing speaks for the whole. */
const PART =
  /(Ready|Available|Healthy|Succeeded|Successful|Success|Synced|Reconciled|Valid|Validated|Installed|Deployed|Provisioned|Initialized|Complete|Completed)$/;
/** Conditions that are bad when true. */
const TROUBLE =
  /^(?!Not?[A-Z]).*(Stalled|Degraded|Failed|Failure|Failing|Errors?|Errored|Invalid|Unhealthy|Unavailable|Denied|Rejected|Conflicted|Terminal)$|^(Failed|Invalid|Error)[A-Z]|Not(Ready|Available|Healthy)$/;
const AT_WORK = /^(Reconciling|Progressing|Issuing|Updating|Upgrading)$/;

/** The words of phases and reasons. */
const WORDS = {
  failed:
    /fail(?!ing.?over|.?over)|error|degraded|unhealthy|invalid|crash|broken|unrecoverable|rejected|denied|aborted|timed.?out|exceeded|^(red|lost)$/i,
  unready:
    /^(not.?(ready|available|healthy)|unready|unavailable|unreachable|offline|disconnected)$/i,
  atRest:
    /(?<!un|not)(paused|suspended|hibernat)|scaled.?(to.?zero|down)|^(stopped|disabled|idle|cancell?ed|(pod)?completed)$/i,
  starting: /^(pending|creating|provisioning|initiali[sz]ing)$/i,
  changing:
    /progress|pending|waiting|^(creat|provision|initiali[sz]|start|install|deploy|reconcil|updat|upgrad|scal|restart)ing/i,
  well: /^(ready|running|active|healthy|available|succe(ss|ssful|eded)|completed?|finished|done|bound|deployed|installed|provisioned|established|created|applied|synced|reconciled|valid|accepted|online|connected|green|ok)$|\bhealthy\b/i,
};

const isTrue = ({ status }: Condition) => status === 'True';

/** Whether its type and status alone show it to be bad. */
export function isBadCondition({
  type = '',
  status,
}: Partial<Condition>): boolean {
  return status === 'True'
    ? TROUBLE.test(type)
    : SUMMARY.test(type) || REQUIRED.test(type);
}

/** The fields in which an object names its state. */
function phasesOf({ status }: Resource): [field: string, value: string][] {
  return (['health', 'phase', 'state', 'status'] as const).flatMap(field =>
    status[field] ? [[field, status[field]]] : [],
  );
}

/** Suspended, paused or stopped on purpose. Its status may stand as it was before. */
export function isAtRest(object: Resource): boolean {
  return (
    object.spec.paused ||
    hasPauseAnnotation(object) ||
    object.status.conditions.some(
      each =>
        isTrue(each) &&
        /^(Reconcil[a-z]+)?(Paused|Suspended|Hibernat[a-z]+|Stopped)$/.test(
          each.type ?? '',
        ),
    ) ||
    phasesOf(object).some(
      ([, value]) => WORDS.atRest.test(value) && !WORDS.well.test(value),
    )
  );
}

/** A run that has ended, such as a backup or a build. Its failure is history. */
export function isFinishedRun({ status }: Resource): boolean {
  return Boolean(status.finishedAt);
}

export function conditionComplaint(
  condition: Partial<Condition>,
  stage: Complaint['stage'],
): Complaint {
  const { type, status, reason, message } = condition;
  const fault = `reports ${type}${status ? `=${status}` : ''}`;
  return { stage, fault, type, reason, message, since: changedAt(condition) };
}

/** Less those of an older generation than another of their type. */
function currentConditions({ status: { conditions } }: Resource): Condition[] {
  return conditions.filter(
    ({ type, observedGeneration = Infinity }) =>
      !conditions.some(
        each =>
          each.type === type &&
          (each.observedGeneration ?? 0) > observedGeneration,
      ),
  );
}

function badConditions(object: Resource): Complaint[] {
  const conditions = currentConditions(object);
  const summaries = conditions.filter(each => SUMMARY.test(each.type ?? ''));
  const good = summaries.filter(isTrue);
  const goodSince = latest(good.map(changedAt)) ?? 0;
  const atWork = conditions.some(
    each => isTrue(each) && AT_WORK.test(each.type ?? ''),
  );

  function stageOf(condition: Condition): Complaint['stage'] | undefined {
    const { type = '', status, reason = '', severity } = condition;
    if (TROUBLE.test(type)) {
      // Some controllers only ever add conditions, so that an old failure stays beside a later success.
      const isPast =
        !/^(Degraded|Stalled)$/.test(type) &&
        goodSince > (changedAt(condition) ?? Infinity);
      return (status ?? 'True') === 'True' && !isPast ? 'failed' : undefined;
    }
    if (status === 'True' || !status || WORDS.atRest.test(reason))
      return undefined;
    const failed = WORDS.failed.test(reason);
    const counts =
      SUMMARY.test(type) ||
      (REQUIRED.test(type) && (status === 'False' || !good.length)) ||
      // These say why the whole is not ready. False is also how a step that is not needed reads.
      (failed && !good.length && PART.test(type)) ||
      (!summaries.length && status === 'False' && type.endsWith('Healthy')) ||
      // As with a Deployment, the old version may go on serving.
      (failed && type === 'Progressing');
    if (!counts) return undefined;
    if (failed) return 'failed';
    return status !== 'False' ||
      severity === 'Info' ||
      atWork ||
      WORDS.changing.test(reason)
      ? 'changing'
      : 'unready';
  }

  return conditions.flatMap(each => {
    const stage = stageOf(each);
    return stage ? [conditionComplaint(each, stage)] : [];
  });
}

function badPhases(object: Resource): Complaint[] {
  const { conditions, reason, message, error, ready, finishedAt } =
    object.status;
  const isReady = conditions.some(
    each => isTrue(each) && SUMMARY.test(each.type ?? ''),
  );
  const phases = phasesOf(object);
  const complaints = phases.flatMap(([field, value]): Complaint[] => {
    const said = {
      fault: `has the ${field} ${value}`,
      message: error || message || reason,
    };
    if (WORDS.failed.test(value))
      return [{ ...said, stage: 'failed', since: timeOf(finishedAt) }];
    if (isReady) return [];
    if (WORDS.unready.test(value)) return [{ ...said, stage: 'unready' }];
    // An object may come back to such a phase, so its age dates that only while it is as it was made.
    const isNew =
      WORDS.starting.test(value) && (object.metadata.generation ?? 1) === 1;
    const since = isNew
      ? latest([createdAt(object), ...conditions.map(changedAt)])
      : undefined;
    return WORDS.changing.test(value)
      ? [{ ...said, stage: 'changing', since }]
      : [];
  });
  if (
    complaints.length ||
    isReady ||
    ready ||
    phases.some(([, value]) => WORDS.well.test(value))
  )
    return complaints;
  if (error)
    return [{ stage: 'failed', fault: 'reports an error', message: error }];
  return ready === false
    ? [{ stage: 'changing', fault: 'is not ready', message }]
    : [];
}

function unobserved(object: Resource): Complaint[] {
  const { generation = 0 } = object.metadata;
  const { observedGeneration, conditions } = object.status;
  const observed =
    observedGeneration ??
    latest(conditions.map(each => each.observedGeneration));
  if (observed === undefined || observed >= generation) return [];
  return [
    {
      stage: 'changing',
      fault: 'has a change that its controller has not taken up',
      message: `Its generation is ${generation}, and its status is of generation ${observed}.`,
      since: generation === 1 ? createdAt(object) : undefined,
      unattended: true,
    },
  ];
}

/** For a kind whose controller gives every object a condition at once. A manifest has none either, but was never created. */
export function neverTakenUp(object: Resource): Complaint[] {
  const since = createdAt(object);
  if (since === undefined || object.status.conditions.length) return [];
  const fault = 'has not been taken up by its controller';
  return [{ stage: 'unready', fault, since, unattended: true }];
}

const STAGES: Complaint['stage'][] = ['failed', 'unready', 'changing'];

/**
 * What is wrong with an object by the conventions of kstatus and of the API,
 * the most telling first. Nothing for one that is well, at rest or unjudged.
 */
export function conventionalComplaints(object: Resource): Complaint[] {
  const { deletionTimestamp, finalizers } = object.metadata;
  if (!deletionTimestamp && isAtRest(object)) return [];
  const complaints = [
    ...badConditions(object),
    ...badPhases(object),
    ...unobserved(object),
  ].sort(
    (a, b) =>
      STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) ||
      Number(!a.message) - Number(!b.message),
  );
  if (!deletionTimestamp) return complaints;
  // Whatever is on its way out stops being ready.
  const failure = complaints.find(each => each.stage === 'failed');
  return [
    {
      stage: 'changing',
      fault: 'is still being deleted',
      reason: finalizers.length
        ? `held by ${finalizers.join(', ')}`
        : undefined,
      message: failure?.message,
      since: timeOf(deletionTimestamp),
    },
  ];
}

/** What is wrong with an object by its kind's own rule, or else by convention. */
export function complaintsOf<T extends Resource>(
  kind: KindHooks<T>,
  object: T,
  now: number,
): Complaint[] {
  if (!kind.complaints) return conventionalComplaints(object);
  return isAtRest(object) ? [] : kind.complaints(object, now);
}

export function isUnwell(object: Resource): boolean {
  return conventionalComplaints(object).length > 0;
}

/** Whether its status says, in a conventional way, either that it is unwell or that it is well, with nothing against that. */
export function canBeJudged(object: Resource): boolean {
  if (isUnwell(object)) return true;
  const { conditions, ready, troubledPart } = object.status;
  // Stopped by a word of its status alone, and yet at work.
  if (isAtRest(object))
    return (
      Boolean(object.spec.paused) ||
      hasPauseAnnotation(object) ||
      !conditions.some(each => isTrue(each) && AT_WORK.test(each.type ?? ''))
    );
  const isLabelledFailed = Object.entries(object.metadata.labels).some(
    ([key, value = '']) =>
      /(state|status|phase|result)$/.test(key) && WORDS.failed.test(value),
  );
  const saysWell =
    ready ||
    phasesOf(object).some(([, value]) => WORDS.well.test(value)) ||
    conditions.some(({ type = '', status, reason = '' }) =>
      status === 'True'
        ? SUMMARY.test(type) || REQUIRED.test(type) || /^Completed?$/.test(type)
        : SUMMARY.test(type) && WORDS.atRest.test(reason),
    );
  const isDoubtful = conditions.some(({ type = '', status, reason = '' }) =>
    status === 'True'
      ? WORDS.failed.test(reason)
      : PART.test(type) && !WORDS.atRest.test(reason),
  );
  return saysWell && !isDoubtful && !troubledPart && !isLabelledFailed;
}

import { uniqueBy } from '../../core/collections';
import { Observation } from '../../core/LogDigest';
import { quote, sentences } from '../../core/prose';
import { MINUTE } from '../../core/time';
import { LogCheck } from '../../model/logs/LogCheck';
import { ObservedLog } from '../../model/logs/ObservedLog';
import { recurs } from '../../model/logs/recurrence';
import { extentOf } from '../../model/logs/wording';
import { errorShapes, shapeEvidence, SHAPES_SHOWN } from './errorShapes';

/** A way to fail that reads the same whoever logs it. */
interface CommonError {
  pattern: RegExp;
  /** `{}` is what the pattern's group took. */
  title: string;
  means: string;
}

// prettier-ignore
const FAILED_CALLS: CommonError[] = [
  {
    pattern: /UnauthorizedOperation|AccessDenied|AuthorizationFailed|AuthFailure|NoCredentialProviders|InvalidIdentityToken|InvalidClientTokenId|ExpiredToken|AADSTS\d|googleapi: Error 40[13]|code = (?:PermissionDenied|Unauthenticated)|40(?:1 Unauthorized|3 Forbidden)|authentication required|[Aa]uthentication failed/,
    title: 'A service refuses the credentials of this component',
    means: 'They are missing or expired, or their role lacks the right.',
  },
  {
    pattern: /x509: /,
    title: 'This component does not trust a certificate',
    means: 'The certificate lacks the name that is called, or is from another CA.',
  },
  {
    pattern: /\b(?:[A-Z]\w*LimitExceeded|QuotaExceeded|QUOTA_EXCEEDED|Throttling(?:Exception)?:|rateLimited)|exceeded quota|429 Too Many/,
    title: 'This component has reached a quota or a rate limit',
    means: 'Its calls are refused until the limit is raised or less is used.',
  },
  {
    pattern: /lookup ([\w.-]{1,253})(?: on \S{1,60})?: no such host/,
    title: 'The name {} does not resolve',
    means: 'It is misspelt, or what it names does not exist.',
  },
  {
    pattern: /dial (?:tcp|udp|unix) (\S{1,260}): (?:connect: |i\/o timeout)/,
    title: 'This component cannot connect to {}',
    means: 'Nothing listens there, or the network in between is broken.',
  },
  {
    pattern: /no space left on device|read-only file system/,
    title: 'A disk that this component writes to is full or read-only',
    means: 'It can store nothing there.',
  },
];

// prettier-ignore
const RETRIES: CommonError[] = [
  {
    pattern: /Reconciler error|re-?queu(?:e|e?ing)\b|\b[Ee]rror (?:syncing|processing|reconciling)|[Ff]ailed to (?:sync|reconcile)|\b[Ss]ync\w* .{0,300}failed|reconciliation failed|deletion of namespace/,
    title: 'A controller fails at the same step again and again',
    means: 'What it is working on stays as it is until that error is mended.',
  },
];

/** Its name, as controller-runtime logs it. */
const RECONCILED =
  /controllerKind"?[=:] ?"(\w{1,63})".{0,400}?\bname"?[=:] ?"([\w.-]{1,253})"/;

function errorsLike(
  errors: readonly CommonError[],
  log: ObservedLog,
): Observation[] {
  // Beside a known fault, these are likely its echo.
  if (log.blamedBy(() => true).length) return [];
  return errorShapes(log).filter(
    ({ topic, facts }) =>
      topic !== 'crash' &&
      errors.some(({ pattern }) => pattern.test(facts.gist ?? '')),
  );
}

function checkFor(id: string, errors: readonly CommonError[]): LogCheck {
  return {
    id,
    runbook: 'log-errors',
    lastResort: true,
    select: log => errorsLike(errors, log),
    recoveries: (_, log) =>
      log.all('caches-synced', 'serving', 'node-registered'),
    alarms: fault =>
      recurs(
        fault.last.at && fault.topic === 'other-error' ? 3 : 5,
        MINUTE,
      )(fault),
    inconclusive: 'alarm',
    describe(fault, log) {
      const { gist = '' } = fault.facts;
      const error = errors.find(each => each.pattern.test(gist)) ?? errors[0];
      const [, kind, name] = RECONCILED.exec(fault.last.text) ?? [];
      return {
        title: error.title.replace(
          '{}',
          () => error.pattern.exec(gist)?.[1] ?? '',
        ),
        explanation: sentences(
          `The log says ${quote(gist, 440)}.`,
          name && `It is about ${kind} ${name}.`,
          error.means,
          extentOf(fault),
        ),
        evidence: uniqueBy([fault, ...errorShapes(log)], each => each.shape)
          .slice(0, SHAPES_SHOWN)
          .map(shapeEvidence),
      };
    },
  };
}

/** For errors that no message knows. They stay among those, so their end does not make a log healthy. */
export const commonErrorChecks: LogCheck[] = [
  checkFor('log-call-failing', FAILED_CALLS),
  { ...checkFor('log-retrying', RETRIES), commonplace: true },
];

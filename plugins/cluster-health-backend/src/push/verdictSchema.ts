import { z } from 'zod';
import { SEVERITIES } from '../incidents/severity';
import {
  count,
  id,
  list,
  moment,
  objectRef,
  optionalTime,
  text,
  time,
} from './pushedValues';

/** Each incident and activity is a row that is kept. */
const MOST_ROWS = 2000;

const status = z.enum(['healthy', 'warning', 'critical', 'unknown']);
const runbookValues = z
  .custom<object>(
    value => Object.keys(value ?? {}).length <= 100,
    'Expected at most 100 values',
  )
  .pipe(z.record(id, text));
const runbook = z.object({ id });
const finding = { object: objectRef, check: id, title: text, since: time };
const namespaceSet = z.object({
  clusterWide: z.boolean(),
  except: list(text).optional(),
  namespaces: list(text),
});

const diagnosis = z.object({
  id: text,
  check: id,
  severity: z.enum(SEVERITIES),
  title: text,
  explanation: text,
  cause: objectRef,
  since: time,
  reach: text.optional(),
  mergedInto: text.optional(),
  symptoms: list(
    z.object({
      object: objectRef,
      check: id,
      message: text,
      causedBy: objectRef.optional(),
    }),
    50,
  ),
  symptomCount: count,
  evidence: list(
    z.object({
      text,
      object: objectRef.optional(),
      at: optionalTime,
      log: z.object({ line: count.optional() }).optional(),
    }),
    50,
  ),
  runbookId: id,
  runbookValues,
  fingerprints: list(text, 200),
  impact: namespaceSet.extend({
    operators: list(text),
    possibly: namespaceSet.optional(),
  }),
});

const tenant = z.object({
  namespace: text,
  total: count,
  troubles: list(
    z.object({ ...finding, explanation: text, runbookId: id, runbookValues }),
  ),
});

const subjectLine = z.object({
  subject: z.enum([
    'operators',
    'certificates',
    'leases',
    'events',
    'apiServer',
    'nodes',
    'workloads',
    'dns',
    'network',
    'storage',
    'ingress',
    'certManager',
    'gitops',
    'secrets',
    'capacity',
    'addOns',
  ]),
  status,
  text,
});

const outlook = z.object({
  expiries: list(
    z.object({
      what: text,
      object: objectRef.optional(),
      notAfter: time,
      renewsAt: optionalTime,
      overdue: z.boolean().optional(),
      runbook,
      runbookValues: runbookValues.optional(),
    }),
  ),
  upgrade: z.object({
    target: text.optional(),
    state: z.enum(['ready', 'blocked', 'unknown']),
    blockers: list(
      z.object({
        object: objectRef,
        check: id,
        message: text,
        runbook,
        runbookValues: runbookValues.optional(),
      }),
    ),
    blockerCount: count,
    unchecked: list(text),
  }),
});

/** The verdict of a pushed reading. */
export const verdict = z.object({
  status,
  partial: z.boolean(),
  error: text.optional(),
  blindSpot: text.optional(),
  incidents: list(diagnosis, MOST_ROWS),
  tenants: list(tenant).optional(),
  watching: list(z.object(finding), MOST_ROWS).optional(),
  unchecked: list(
    z.object({
      subject: text,
      reason: text,
      outdatedRole: z.boolean().optional(),
    }),
    MOST_ROWS,
  ).optional(),
  activity: list(
    z.object({ at: time, text, object: objectRef.optional() }),
    MOST_ROWS,
  ),
  coverage: list(
    z.object({
      kind: text,
      group: text.optional(),
      state: z.enum(['read', 'absent', 'forbidden', 'failed', 'not-collected']),
      detail: text.optional(),
    }),
    MOST_ROWS,
  ),
  subjects: list(subjectLine, 50),
  facts: z
    .object({
      version: text.optional(),
      kubernetesVersion: text.optional(),
      distribution: text.optional(),
      nodes: z.object({ ready: count, total: count }).optional(),
    })
    .optional(),
  outlook: outlook.optional(),
  deprecatedApis: list(
    z.object({ name: text, removedIn: text, calledAt: moment }),
    MOST_ROWS,
  ).optional(),
});

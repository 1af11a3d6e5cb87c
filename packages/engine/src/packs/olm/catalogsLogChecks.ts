import { quote } from '../../core/prose';
import { describeRef, fullName, ref } from '../../core/refs';
import { MINUTE } from '../../core/time';
import { LoggedFault, LogRule } from '../../model/logs/LogRule';
import {
  LASTING_STATE,
  recurs,
  SLOWEST_RETRY,
} from '../../model/logs/recurrence';
import { because } from '../../model/logs/wording';
import { ClusterCatalog } from './kinds';

/** A catalog's pod refuses connections while it loads its index. */
const START_UP = 2 * MINUTE;

/** A log that gives the connection's failure would also give its return to READY. */
function stillDown({ facts, recovery }: LoggedFault): boolean {
  return Number(facts.downAtRecord) > (recovery?.last.order ?? 0);
}

const unreachable: LogRule = {
  id: 'log-catalog-unreachable',
  subject: 'operators',
  runbook: 'catalogsource-unreachable',
  topic: 'catalog-failing',
  recoveries: ({ object }, log) => [log.find('catalog-ready', object)],
  endsAfter(fault) {
    if (stillDown(fault)) return LASTING_STATE;
    return fault.facts.blocks ? SLOWEST_RETRY : undefined;
  },
  alarms: fault =>
    stillDown(fault)
      ? fault.lasted + fault.quietFor >= START_UP
      : recurs(3, MINUTE)(fault),
  commonplace: true,
  describe: ({ object, facts }) => ({
    severity: 'warning',
    title: because(
      `Catalog ${fullName(object)} cannot be reached`,
      facts.message,
    ),
    explanation: `OLM cannot read CatalogSource ${fullName(object)}${facts.downAtRecord ? ', whose connection went to TRANSIENT_FAILURE' : ''}${facts.message ? `: ${quote(facts.message)}` : ''}. No operator can be installed or upgraded where this catalog is visible.`,
  }),
};

function reconcileFailing(kind: string, work: string): LogRule {
  return {
    id: `log-${kind.toLowerCase()}-failing`,
    runbook: `${kind.toLowerCase()}-failing`,
    subject: 'operators',
    topic: 'extension-failing',
    select: log =>
      log.all('extension-failing').filter(each => each.object.kind === kind),
    // A terminal error is not tried again.
    endsAfter: ({ facts }) =>
      facts.message?.startsWith('terminal error') ? LASTING_STATE : undefined,
    alarms: fault =>
      Boolean(fault.facts.message?.startsWith('terminal error')) ||
      recurs(3)(fault),
    describe: ({ object, facts }) => ({
      severity: 'warning',
      title: `${describeRef(object)} cannot be ${work}`,
      explanation: `OLM fails to reconcile ${describeRef(object)}: ${quote(facts.message, 440)}.`,
      dependsOn: facts.catalog ? [ref(ClusterCatalog, facts.catalog)] : [],
    }),
  };
}

export const catalogRules: readonly LogRule[] = [
  unreachable,
  reconcileFailing('ClusterCatalog', 'unpacked'),
  reconcileFailing('ClusterExtension', 'installed or upgraded'),
];

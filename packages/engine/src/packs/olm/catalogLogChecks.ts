import { quote } from '../../core/prose';
import { describeRef, fullName, ref } from '../../core/refs';
import { MINUTE } from '../../core/time';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck, LoggedFault } from '../../model/logs/LogCheck';
import {
  LASTING_STATE,
  recurs,
  SLOWEST_RETRY,
} from '../../model/logs/recurrence';
import { ClusterCatalog } from './kinds';

/** A catalog's pod refuses connections while it loads its index. */
const START_UP = 2 * MINUTE;

/** A log that gives the connection's failure would also give its return to READY. */
function stillDown({ facts, recovery }: LoggedFault): boolean {
  return Number(facts.downAtRecord) > (recovery?.last.order ?? 0);
}

const unreachable: LogCheck = {
  id: 'log-catalog-unreachable',
  runbook: 'catalogsource-unreachable',
  recoveries: ({ object }, log) => log.about(object, 'catalog-ready'),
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
    title: `Catalog ${fullName(object)} cannot be reached`,
    error: facts.message,
    explanation: `OLM cannot read CatalogSource ${fullName(object)}${facts.downAtRecord ? ', whose connection went to TRANSIENT_FAILURE' : ''}${facts.message ? `: ${quote(facts.message)}` : ''}. No operator can be installed or upgraded where this catalog is visible.`,
  }),
};

/** A terminal error is not tried again. */
const isTerminal = ({ facts }: LoggedFault) =>
  /^terminal error/.test(facts.message ?? '');

function reconcileFailing(kind: string, work: string): LogCheck {
  return {
    id: `log-${kind.toLowerCase()}-failing`,
    runbook: `${kind.toLowerCase()}-failing`,
    endsAfter: fault => (isTerminal(fault) ? LASTING_STATE : undefined),
    alarms: fault => isTerminal(fault) || recurs(3)(fault),
    describe: ({ object, facts }) => ({
      title: `${describeRef(object)} cannot be ${work}`,
      explanation: `OLM fails to reconcile ${describeRef(object)}: ${quote(facts.message, 440)}.`,
      dependsOn: facts.catalog ? [ref(ClusterCatalog, facts.catalog)] : [],
    }),
  };
}

export const catalogLogChecks = logChecks(40, 'operators', [
  unreachable,
  reconcileFailing('ClusterCatalog', 'unpacked'),
  reconcileFailing('ClusterExtension', 'installed or upgraded'),
]);

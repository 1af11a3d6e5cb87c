import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { listed, quote, sentences } from '../../core/prose';
import { describeRef, ref, refsOf } from '../../core/refs';
import { Event } from '../../model/kinds/core';
import { mentionedIn } from '../../model/mentionedIn';
import { countTenants, SEVERAL_TENANTS } from '../../model/tenants';
import { claimEvidence } from './claimPending';
import { ailingBackend, controllerRefs, controllersOf } from './drivers';
import { EXHAUSTED, gist, OWN_MISTAKE, REFUSED } from './errors';
import { CSIDriver, StorageClass } from './kinds';
import { storageCheck } from './storageCheck';
import { counted, heldUp } from './victims';
import { classesOf, WaitingClaim, waitingClaims } from './waitingClaims';

const errorOf = ({ why, event }: WaitingClaim) =>
  (why === 'failing' && event?.message) || '';

/** A claim that is to be filled from elsewhere waits for that, in silence and for as long as it takes. */
function isOwnDoing(each: WaitingClaim): boolean {
  const { dataSource, dataSourceRef } = each.claim.spec;
  if (each.why === 'unanswered') return Boolean(dataSource ?? dataSourceRef);
  return OWN_MISTAKE.test(errorOf(each)) && !REFUSED.test(errorOf(each));
}

/** Those of one provisioner's claims that show a fault of the platform. */
function victimsAmong(
  state: ClusterView,
  claims: WaitingClaim[],
): WaitingClaim[] {
  const innocent = claims.filter(each => !isOwnDoing(each));
  const isTelling = (each: WaitingClaim) =>
    each.why === 'unanswered'
      ? state.coverageOf(Event) === 'read'
      : [REFUSED, EXHAUSTED].some(pattern => pattern.test(errorOf(each)));
  if (countTenants(innocent) > 1 || innocent.some(isTelling)) return innocent;
  // When everyone is told the same of their request, it is the class that is wrong.
  const alike = groupsOf(
    claims.filter(errorOf),
    each =>
      `${each.className} ${gist(errorOf(each)).replace(/\S*[\d"/]\S*/g, '')}`,
  );
  return alike.filter(group => countTenants(group) >= SEVERAL_TENANTS).flat();
}

function whySilent(state: ClusterView, driver: string): string {
  const [controller] = controllersOf(state, driver);
  if (controller) return `Its controller is ${describeRef(controller)}.`;
  return !driver.includes('/') &&
    state.get(CSIDriver, driver).state === 'missing'
    ? 'There is no CSIDriver of that name, so the driver may not be installed.'
    : 'Its controller was not found among the workloads that were read.';
}

function describe(
  state: ClusterView,
  driver: string,
  claims: WaitingClaim[],
): Finding {
  const classes = classesOf(claims);
  const error = claims.map(errorOf).find(Boolean);
  const waiting = `${counted(claims, 'claim')} cannot get a volume of StorageClass ${listed(classes)}`;
  const [controller] = controllersOf(state, driver);
  return {
    ...heldUp(claims),
    object:
      classes.length > 1 && !driver.includes('/')
        ? ref(CSIDriver, driver)
        : ref(StorageClass, classes[0]),
    identity: driver,
    severity: 'warning',
    title: error
      ? `${driver} cannot provision volumes of class ${listed(classes)}`
      : `Provisioner ${driver} does not answer claims of class ${listed(classes)}`,
    explanation: error
      ? `${waiting}: ${quote(gist(error), 500)}`
      : sentences(
          `${waiting}: the external provisioner ${driver} has not made one, nor reported an error.`,
          whySilent(state, driver),
        ),
    evidence: claims.slice(0, 5).map(claimEvidence),
    dependsOn: refsOf(
      mentionedIn(state, error),
      controllerRefs(state, driver),
      ailingBackend(state, driver),
    ),
    reach: { only: `whatever needs a new volume of class ${listed(classes)}` },
    values: {
      case: error ? 'failing' : 'unanswered',
      class: classes[0],
      home: controller?.metadata.namespace,
      controller:
        controller &&
        `${controller.kind.toLowerCase()}/${controller.metadata.name}`,
    },
  };
}

export const provisioningFailing = storageCheck({
  id: 'provisioning-failing',
  finds:
    'Warning. A provisioner does not answer, is refused by its backend, is out of room, or fails the claims of several namespaces.',
  graceSeconds: 600,
  *run(state) {
    const asked = state
      .memo(waitingClaims)
      .filter(({ why }) => why === 'failing' || why === 'unanswered');
    for (const [driver, claims] of Map.groupBy(asked, each => each.driver)) {
      const victims = victimsAmong(state, claims);
      if (driver && victims.length) yield describe(state, driver, victims);
    }
  },
});

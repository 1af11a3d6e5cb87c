import { BlockerCheck, Unseen } from '../../core/BlockerCheck';
import { ClusterView } from '../../core/ClusterView';
import { formatMinor, minorVersion, nextMinor } from '../../core/minorVersion';
import { listed } from '../../core/prose';
import { ref, refOf } from '../../core/refs';
import { DAY, formatMoment, HOUR, isWithin } from '../../core/time';
import { APIService } from '../../model/kinds/apiServer';
import { Lease } from '../../model/kinds/core';
import { kubernetesVersion } from '../../model/kubernetesVersion';
import { isHeld } from '../../model/leases';
import { whyUnseen } from '../../model/whyUnseen';
import { APIRequestCount } from './APIRequestCount';

const SUBJECT = 'Calls to APIs that the next version removes';

/** The alpha and beta versions of Kubernetes' own groups that are served: only those can be removed. */
function removableApis(state: ClusterView): string[] | undefined {
  const all = state.known(APIService);
  if (
    !state.holdsAll(APIService) ||
    !all.some(each => each.metadata.name === 'v1.apps')
  )
    return undefined;
  return all
    .filter(
      ({ metadata: { name, labels }, spec }) =>
        !spec.service &&
        labels['kube-aggregator.kubernetes.io/automanaged'] !== 'true' &&
        /^v\d+(alpha|beta)\d+\.(\w+|.+\.k8s\.io)$/.test(name),
    )
    .map(each => each.metadata.name);
}

/** An API server's metric tells only of the calls that it has served itself since it started. */
function whyMetricFallsShort(state: ClusterView): string | undefined {
  const { metricsSince } = state.probes;
  if (metricsSince === undefined) return '/metrics was not read';
  if (isWithin(metricsSince, DAY, state.now))
    return `the API server has noted deprecated calls only since it started at ${formatMoment(metricsSince)}`;
  const { length } = state
    .known(Lease, 'kube-system')
    .filter(each => each.metadata.labels['apiserver.kubernetes.io/identity'])
    .filter(each => isHeld(each, state.now));
  return length === 1
    ? undefined
    : 'each API server notes only the deprecated calls that it served, and there may be others than the one that answered';
}

function unseenCalls(state: ClusterView): Unseen[] {
  const uncounted = whyUnseen(state, APIRequestCount);
  if (state.isCovered(APIRequestCount) && !uncounted.length) return [];
  const reason = whyMetricFallsShort(state);
  const removable = removableApis(state);
  const harmless = removable?.length === 0;
  const served = harmless
    ? ' Only stable APIs are served, which no minor version removes.'
    : removable && ` Not yet stable: ${listed(removable)}.`;
  return [
    ...(state.isCovered(APIRequestCount) ? uncounted : []).map(each => ({
      ...each,
      harmless: harmless || !reason,
    })),
    ...(reason
      ? [{ unseen: `${SUBJECT}: ${reason}.${served ?? ''}`, harmless }]
      : []),
  ];
}

export const removedApiInUse: BlockerCheck = {
  id: 'removed-api-in-use',
  finds:
    "An API that the next version removes was called in the last 24 hours, by APIRequestCounts or by the API server's metrics.",
  *run(state) {
    const target = nextMinor(state.memo(kubernetesVersion));
    if (!target) {
      yield { unseen: `${SUBJECT}: the version of Kubernetes is not known.` };
      return;
    }
    const goes = (name: string) =>
      `${name}, which Kubernetes ${formatMinor(target)} removes,`;
    const counts = state.known(APIRequestCount);
    for (const count of counts) {
      const { removedInRelease, called, callers } = count.status;
      if (!called || minorVersion(removedInRelease) !== target) continue;
      yield {
        object: refOf(count),
        message: `${goes(count.metadata.name)} was called in the last 24 hours${callers.length ? ` by ${listed(callers)}` : ''}.`,
        values: { case: 'counted' },
      };
    }
    for (const api of state.probes.deprecatedApis ?? []) {
      const { name, removedIn, calledAt } = api;
      // A count knows the callers, so it can tell which calls do not matter.
      if (
        minorVersion(removedIn) !== target ||
        counts.some(each => each.metadata.name === name)
      )
        continue;
      yield isWithin(calledAt, DAY + HOUR, state.now)
        ? {
            object: ref('API', name),
            message: `${goes(name)} has been called, as the API server's metrics show.`,
            values: { case: 'metric' },
          }
        : {
            unseen: `Rare callers: ${goes(name)} was last seen in use at about ${formatMoment(calledAt)}.`,
            harmless: true,
          };
    }
    yield* unseenCalls(state);
  },
};

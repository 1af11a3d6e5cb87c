import { ClusterView } from '../../core/ClusterView';
import { Evidence, logEvidence } from '../../core/evidence';
import { Message } from '../../core/Message';
import { refOf } from '../../core/refs';
import { dnsServices } from '../../model/dnsServices';
import { lastWordsOf, PodTrouble, podTroubles } from '../../model/podTrouble';
import { isRunning, warningsAbout } from '../../model/warnings';

/** Go's words. `no such host` is an answer, and so is left out. */
const BY_SERVER =
  /lookup \S{1,253} on \[?([\da-f.:]{3,45})\]?:53: (?:read|dial|write|server misbehaving|no answer)/;
/** Those of other resolvers, which name no server. */
const UNANSWERED =
  /Temporary failure in name resolution|EAI_AGAIN|lookup \S{1,253}: i\/o timeout|no servers could be reached|Resolving timed out/;

export interface FailedLookup extends PodTrouble {
  /** The address that it asked, if it says. */
  server?: string;
  evidence: Evidence;
}

/** The pods whose last words, or whose probes, say that a name got no answer. */
export function failedLookups(state: ClusterView): FailedLookup[] {
  return state.memo(podTroubles).flatMap(trouble => {
    const { pod, container } = trouble;
    if (pod.spec.hostNetwork) return [];
    const said = [
      lastWordsOf(pod, container),
      ...warningsAbout(state, pod, /^Unhealthy$/)
        .filter(each => isRunning(each, state.now))
        .map(each => each.output?.message ?? each.message),
    ]
      .flatMap(text => text?.split('\n') ?? [])
      .find(line => BY_SERVER.test(line) || UNANSWERED.test(line));
    return said
      ? [
          {
            ...trouble,
            server: BY_SERVER.exec(said)?.[1],
            evidence: logEvidence(pod, said),
          },
        ]
      : [];
  });
}

/** A node asks its own resolver, as for an image, so the address tells whether cluster DNS is meant. */
export const lookupMessages: Message = {
  rank: 119,
  mentions(text, state) {
    const server = BY_SERVER.exec(text)?.[1];
    if (!server && !UNANSWERED.test(text)) return [];
    return state
      .memo(dnsServices)
      .items.filter(({ spec }) =>
        server
          ? server === spec.clusterIP || server.startsWith('169.254.2')
          : !/pull/i.test(text),
      )
      .map(refOf);
  },
};

import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { ExtraCheck, ExtraFinding, ObjectLister } from '../../core/ExtraCheck';
import { Finding } from '../../core/Finding';
import { Kind } from '../../core/Kind';
import { sentences } from '../../core/prose';
import { mentionedIn } from '../../model/mentionedIn';
import { whyNotServed } from './whyNotServed';

/** An added check as a pack's. `kinds` are those that it declares. */
export function toCheck(check: ExtraCheck, kinds: readonly Kind[]): Check {
  const listerOf = (state: ClusterView): ObjectLister => ({
    list(name, scope) {
      const kind =
        kinds.find(each => each.kind === name) ?? state.registry.find(name);
      if (!kind) throw new Error(`The kind ${name} is not read`);
      return state.list(kind, scope);
    },
  });

  function toFinding(
    { message, dependsOn = [], ...finding }: ExtraFinding,
    state: ClusterView,
  ): Finding {
    const { object } = finding;
    const needs = [
      ...dependsOn.map(each => state.registry.resolve(each)),
      ...mentionedIn(state, message),
    ];
    const isShared = kinds.some(
      ({ widened, kind, group }) =>
        widened && kind === object.kind && group === object.group,
    );
    if (!isShared) return { ...finding, dependsOn: needs };
    // What a pack finds of the same object is one incident with this. An alarm leads it, with the team's own runbook.
    return {
      ...finding,
      dependsOn: [...needs, object],
      ...(finding.severity !== 'info' && { role: 'root', explains: [object] }),
    };
  }

  return {
    id: check.id,
    subject: check.subject,
    graceSeconds: check.graceSeconds,
    oneSeverity: check.oneSeverity,
    run: state =>
      check.run(listerOf(state), state.now).map(each => toFinding(each, state)),
    whyUnchecked: state =>
      sentences(
        ...kinds.map(kind => whyNotServed(state, kind)),
        check.whyUnchecked?.(listerOf(state), state.now),
      ),
  };
}

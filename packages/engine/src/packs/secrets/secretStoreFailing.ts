import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { plural, quote } from '../../core/prose';
import { describeRef, ObjectRef } from '../../core/refs';
import { bySince } from '../../core/time';
import { serviceNamedIn } from '../../model/namedInError';
import { resourceFinding } from '../../model/resourceCheck';
import { countTenants } from '../../model/tenants';
import { secretStoreNotReady } from './checks';
import { ClusterSecretStore, ExternalSecret, storeOf } from './kinds';

/** No key can be read this way, whoever asks. */
const NO_LOGIN =
  /expired.?token|token.{0,40}(expired|invalid)|invalid.?(client|token|grant)|\bunauthorized\b|unauthenticated|unable to log in|AssumeRole|role must be associated|sealed|x509: |connection refused|no such host|i\/o timeout/i;
/** Also what a tenant gets who asks for another's key. */
const DENIED = /access.?denied|permission.{0,60}denied|forbidden|\b403\b/i;

function failure(
  state: ClusterView,
  store: ObjectRef,
  victims: Finding[],
): Finding[] {
  const [first] = victims.sort(bySince(Infinity));
  const loggedOut = victims.find(each => NO_LOGIN.test(each.error?.text ?? ''));
  if (!loggedOut && countTenants(victims) < 2) return [];
  const fault = `${describeRef(store)} fails for ${plural(victims.length, 'ExternalSecret')}`;
  return [
    {
      object: store,
      severity: 'warning',
      title: fault,
      explanation: `${fault}, whatever its own status says: ${quote((loggedOut ?? first).error?.text, 420)}`,
      evidence: victims.slice(0, 5).flatMap(each => each.evidence.slice(-1)),
      since: first.since,
      dependsOn: [
        store,
        ...(first.dependsOn ?? []),
        ...serviceNamedIn(state, first.error?.text),
      ],
      explains: victims.map(each => each.object),
      reach: { usersOf: store },
      values: { namespace: 'default' },
    },
  ];
}

export const secretStoreFailing: Check = {
  id: 'secret-store-failing',
  subject: 'secrets',
  finds: 'Warning. A ClusterSecretStore that may look valid fails its users.',
  graceSeconds: 600,
  runbook: secretStoreNotReady.id,
  run(state) {
    const failures = state.known(ExternalSecret).flatMap(secret => {
      const store = storeOf(secret);
      if (store?.kind !== ClusterSecretStore.kind) return [];
      const finding = resourceFinding(state, ExternalSecret, secret);
      const error = finding?.error?.text ?? '';
      const isOfStore =
        NO_LOGIN.test(error) ||
        (DENIED.test(error) && secret.status.refreshTime);
      return finding && isOfStore && !error.includes('failed calling webhook')
        ? { store, finding }
        : [];
    });
    return groupsOf(failures, each => each.store.name).flatMap(group =>
      failure(
        state,
        group[0].store,
        group.map(each => each.finding),
      ),
    );
  },
};

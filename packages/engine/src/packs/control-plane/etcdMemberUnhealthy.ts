import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { listed, quote, sentences } from '../../core/prose';
import { ETCD } from '../../model/logs/logObjects';
import { ComponentHealth } from './ComponentHealth';

export const etcdMemberUnhealthy: Check = {
  id: 'etcd-member-unhealthy',
  acceptsRows: true,
  subject: 'apiServer',
  finds:
    'Warning. Pasted output of `etcdctl` or of `kubectl get componentstatuses` shows an unhealthy member. Critical for an alarm, or for half of several.',
  graceSeconds: 0,
  runbook: 'log-etcd-unavailable',
  *run(state) {
    const all = state.known(ComponentHealth).filter(each => each.isEtcd);
    const sick = all.filter(each => !each.healthy);
    if (!sick.length) return;
    const alarm = /NOSPACE|CORRUPT/.exec(
      sick.map(each => each.error).join(),
    )?.[0];
    const spare = all.length - sick.length - (Math.floor(all.length / 2) + 1);
    const margin = spare
      ? 'Quorum holds.'
      : 'Quorum holds, and one more loss would end it.';
    const share =
      all.length > 1
        ? `${sick.length} of ${all.length} etcd members`
        : 'An etcd member';
    yield {
      object: ETCD,
      severity: alarm || (spare < 0 && all.length > 1) ? 'critical' : 'warning',
      title: alarm
        ? `etcd has raised the alarm ${alarm}`
        : `${share} ${sick.length > 1 ? 'are' : 'is'} unhealthy`,
      explanation: sentences(
        `etcd is unhealthy at ${listed(
          sick.map(each => each.metadata.name),
          5,
        )}: ${quote(sick[0].error, 260)}`,
        alarm === 'NOSPACE' &&
          'Its database has reached its quota, so it refuses writes until it is compacted and defragmented, and the alarm is disarmed.',
        !alarm &&
          all.length > 1 &&
          (spare < 0
            ? 'If these are all its members, it has no quorum.'
            : margin),
      ),
      evidence: sick
        .slice(0, 7)
        .map(each =>
          evidence(ETCD, `${each.metadata.name}: ${each.error ?? 'unhealthy'}`),
        ),
      reach: 'all',
    };
  },
};

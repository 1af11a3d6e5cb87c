import { quote } from '../../core/prose';
import { LogFinding, LoggedFault, LogRule } from '../../model/logs/LogRule';
import { recurs, retriedAtOnce } from '../../model/logs/recurrence';
import { because } from '../../model/logs/wording';

const PACKAGES = 'v1.packages.operators.coreos.com';

function sharesCause(fault: LoggedFault, other: LogFinding): boolean {
  if (other.rule.topic === 'csv-failed')
    return (
      fault.object.name === PACKAGES &&
      other.fault.object.name === 'packageserver'
    );
  if (other.rule.topic !== 'apiservice-failing') return false;
  const { address } = fault.facts;
  if (address && other.fault.facts.address)
    return address === other.fault.facts.address;
  // Without addresses, versions of one group and OpenShift's own groups are taken to share a server.
  const [mine, theirs] = [fault, other.fault].map(({ object }) =>
    object.name.replace(/^.*(?=\.openshift\.io$)|^[^.]*/, ''),
  );
  return mine === theirs;
}

export const apiServiceUnavailable: LogRule = {
  id: 'log-apiservice-unavailable',
  subject: 'apiServer',
  runbook: 'apiservice-unavailable',
  topic: 'apiservice-failing',
  recoveries: ({ object }, log) => [log.find('apiservice-available', object)],
  endsAfter: retriedAtOnce,
  alarms: recurs(3),
  describe(fault, _, earlier) {
    const { name } = fault.object;
    const { probe, message } = fault.facts;
    return {
      severity: 'warning',
      title: because(`Aggregated API ${name} is unavailable`, probe),
      explanation: `The backend of APIService ${name} does not serve: ${quote(probe ?? message)}. Requests for this API get 503, discovery is incomplete, and deleted namespaces stay in Terminating.`,
      dependsOn: earlier
        .filter(each => sharesCause(fault, each))
        .map(each => each.finding.object),
    };
  },
};

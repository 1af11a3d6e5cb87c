import { quote } from '../../core/prose';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogFinding, LoggedFault, LogCheck } from '../../model/logs/LogCheck';
import { recurs, retriedAtOnce } from '../../model/logs/recurrence';
import { because } from '../../model/logs/wording';

const PACKAGES = 'v1.packages.operators.coreos.com';

function sharesCause(fault: LoggedFault, other: LogFinding): boolean {
  if (other.fault.topic === 'log-csv-failed')
    return (
      fault.object.name === PACKAGES &&
      other.fault.object.name === 'packageserver'
    );
  if (other.fault.topic !== 'log-apiservice-unavailable') return false;
  const { address } = fault.facts;
  if (address && other.fault.facts.address)
    return address === other.fault.facts.address;
  // Without addresses, versions of one group and OpenShift's own groups are taken to share a server.
  const [mine, theirs] = [fault, other.fault].map(({ object }) =>
    object.name.replace(/^.*(?=\.openshift\.io$)|^[^.]*/, ''),
  );
  return mine === theirs;
}

const unavailable: LogCheck = {
  id: 'log-apiservice-unavailable',
  runbook: 'apiservice-unavailable',
  recoveries: ({ object }, log) => log.about(object, 'apiservice-available'),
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

export const apiServiceLogChecks = logChecks(70, 'apiServer', [unavailable]);

import { Observation } from '../../core/LogDigest';
import { quote } from '../../core/prose';
import { logChecks } from '../../model/logs/judgeLogs';
import { LogCheck } from '../../model/logs/LogCheck';
import { retriedAtOnce } from '../../model/logs/recurrence';

const PACKAGES = 'v1.packages.operators.coreos.com';

function sharesCause(fault: Observation, other: Observation): boolean {
  if (other.topic === 'log-csv-failed')
    return (
      fault.object.name === PACKAGES && other.object.name === 'packageserver'
    );
  if (other.topic !== 'log-apiservice-unavailable') return false;
  const { address } = fault.facts;
  if (address && other.facts.address) return address === other.facts.address;
  // Without addresses, versions of one group and OpenShift's own groups are taken to share a server.
  const [mine, theirs] = [fault, other].map(({ object }) =>
    object.name.replace(/^.*(?=\.openshift\.io$)|^[^.]*/, ''),
  );
  return mine === theirs;
}

const unavailable: LogCheck = {
  id: 'log-apiservice-unavailable',
  runbook: 'apiservice-unavailable',
  recoveries: ({ object }, log) => log.about(object, 'apiservice-available'),
  endsAfter: retriedAtOnce,
  describe(fault, log) {
    const { name } = fault.object;
    const { probe, message } = fault.facts;
    return {
      title: `Aggregated API ${name} is unavailable`,
      error: probe,
      explanation: `The backend of APIService ${name} does not serve: ${quote(probe ?? message)}. Requests for this API get 503, discovery is incomplete, and deleted namespaces stay in Terminating.`,
      dependsOn: log.blamedBy(other => sharesCause(fault, other)),
    };
  },
};

export const apiServiceLogChecks = logChecks(70, 'apiServer', [unavailable]);

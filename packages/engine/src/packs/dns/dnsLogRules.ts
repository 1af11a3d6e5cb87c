import { LogWriter } from '../../core/LogWriter';
import { component } from '../../model/logs/logObjects';
import { logRules } from '../../model/logs/logRules';

// prettier-ignore
export const dnsLogRules = logRules('dns', {
  rank: 115,
  blames: component('coredns'),
  runbook: 'log-coredns-failing',
  rules: [
    {
      id: 'log-coredns-loop',
      says: ['plugin/loop: '],
      pattern: /[Ll]oop (?:\(|detected)|more than twice/,
      severity: 'critical',
      title: 'CoreDNS exits because it forwards queries to itself (a loop)',
      means: "Its upstream leads back to it, usually because the node's resolv.conf names a local stub such as 127.0.0.53. Names do not resolve in the cluster.",
    },
    {
      id: 'log-coredns-config',
      says: ['Error during parsing', 'Corefile changed but reload failed', 'no nameservers found', 'not an IP address or file'],
      pattern: /Corefile|plugin\//,
      endedBy: ['Reloading complete'],
      title: 'CoreDNS cannot load its Corefile',
      means: 'A pod that starts with it exits. Those that still run keep their old configuration until they restart.',
    },
    {
      id: 'log-coredns-upstream',
      says: ['plugin/errors: '],
      pattern: /i\/o timeout|connection refused|no route to host|unreachable|no healthy (?:proxies|upstream)/,
      ifLasting: true,
      after: ['log-api-unreachable'],
      title: 'CoreDNS gets no answer from its upstream DNS server',
      means: "That server is down, or a firewall or the pod network drops the queries. Names outside the cluster do not resolve; the cluster's own still do.",
    },
    {
      id: 'log-coredns-unsynced',
      says: ['Still waiting on: ', 'Plugins not ready: ', 'with unsynced Kubernetes API'],
      ifLasting: true,
      endedBy: ['plugin/reload: Running configuration'],
      title: 'CoreDNS is not ready: it has not read the Services from the API server',
      means: 'Usually the pod network or kube-proxy is broken on its node. It answers for no Service meanwhile.',
      next: 'kubectl -n kube-system get pods -o wide',
    },
  ],
});

// prettier-ignore
export const coreDnsLog: LogWriter = {
  phrases: ['] plugin/', 'CoreDNS-1.'],
  routine: ['plugin/reload: Running configuration', 'CoreDNS-1.', 'No files matching import glob', ' NOERROR qr', ' NXDOMAIN qr'],
};

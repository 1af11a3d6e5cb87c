import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { ClusterState } from '../core/ClusterState';
import { ClusterView } from '../core/ClusterView';
import { describeRef } from '../core/refs';
import { judge } from '../judge/judge';
import { mentionedIn } from '../model/mentionedIn';
import { diagnoseInput } from '../monitor/diagnoseInput';
import {
  digestOf,
  iso,
  klog,
  repeat,
  routine,
  START,
} from '../sources/log/__testUtils__/logs';
import { builtIn } from '.';

function verdictOn(lines: string[]) {
  const state = new ClusterState(builtIn);
  state.logs.push(digestOf([...routine(-600, -1), ...lines]));
  return judge(state, START);
}

const alarmsIn = (lines: string[]) =>
  verdictOn(lines).incidents.filter(each => each.severity !== 'info');
const often = (...messages: string[]) =>
  repeat(6, 30, s => messages.map(message => klog(s, message)));
const pasted = (lines: string[]) =>
  diagnoseInput(
    { name: '-', stream: Readable.from([Buffer.from(lines.join('\n'))]) },
    { now: START },
  );

// prettier-ignore
const LINES = {
  'log-etcd-data-damaged': 'cannot start: walpb: crc mismatch',
  'log-etcd-membership': 'request cluster ID mismatch (got a want b)',
  'log-etcd-tls-rejected': 'rejected connection from "10.0.0.2:4" (error "remote error: tls: bad certificate")',
  'log-etcd-clock-drift': 'prober found high clock drift',
  'log-etcd-exited': '{"level":"fatal","caller":"etcdmain/etcd.go:1","msg":"discovery failed","error":"address already in use"}',
  'log-control-plane-crashing': 'back-off 5m0s restarting failed container=etcd pod=etcd-a_kube-system(1)',
  'log-apiserver-no-storage': 'Unable to create storage backend: config (&{}), err (context deadline exceeded)',
  'log-encryption-failing': 'unable to transform key "/registry/secrets/a/b": no matching prefix found',
  'log-tokens-rejected': '[invalid bearer token, square/go-jose: error in cryptographic primitive]',
  'log-tunnel-down': 'dialing backend: No agent available',
  'log-no-node-ready': 'no nodes available to schedule pods',
  'log-service-addresses-exhausted': 'failed to allocate a serviceIP: range is full',
  'log-apiserver-throttling': 'the server has received too many requests and has asked us to try again later',
  'log-api-not-served': 'no matches for kind "Widget" in version "shop.test/v1"',
  'log-apiserver-timeouts': 'could not write the response: http: Handler timeout',
  'log-tokens-invalid': '[invalid bearer token, the token has expired]',
  'log-pods-unschedulable': 'Unable to schedule a/b: 0/2 nodes are available: 2 Insufficient cpu',
  'log-acme-account-failing': 'failed to register an ACME account: no answer',
  'log-acme-refused': '429 urn:ietf:params:acme:error:rateLimited: too many',
  'log-acme-challenge-failing': 'propagation check failed: wrong status code',
  'log-clusteroperator-failing': 'Cluster operator dns Degraded is True with Odd: it is odd',
  'log-node-reclaiming': 'eviction manager: attempting to reclaim nodefs',
  'log-watch-forbidden': 'Failed to watch *v1.Jar: unknown (get jars)',
  'log-kubelet-down': 'Get "http://localhost:10248/healthz": connection refused',
  'log-node-not-ready': '"Node became not ready" node="w1"',
  'log-orphaned-pod-volumes': 'orphaned pod "1" found, but failed to rmdir() volume',
  'log-probe-failing': '"Probe failed" probeType="Liveness" pod="shop/web-0" output="500"',
  'log-node-disk-failing': 'mkdir /var/lib/kubelet/pods/1: no space left on device',
  'log-node-limit-reached': 'inotify_add_watch /var/lib/kubelet/a: no space left on device',
  'log-kubelet-swap-on': 'failed to run Kubelet: running with swap on is not supported',
  'log-cgroup-mismatch': 'kubelet cgroup driver: "systemd" is different from docker cgroup driver: "cgroupfs"',
  'log-runtime-without-cri': 'code = Unimplemented desc = unknown service runtime.v1.RuntimeService',
  'log-runtime-down': 'dial unix /run/crio/crio.sock: connect: connection refused',
  'log-kubelet-not-starting': 'failed to load kubelet config file, path: /a.yaml',
  'log-sandbox-image-missing': 'failed to get sandbox image "pause:3": not found',
  'log-pleg-unhealthy': 'PLEG is not healthy: pleg was last seen active 4m ago',
  'log-node-out-of-memory': 'System OOM encountered, victim process: java',
  'log-image-gc-failing': 'failed to garbage collect required amount of images',
  'log-registry-failing': 'failed to pull and unpack image "a": toomanyrequests',
  'log-runtime-cannot-start-containers': 'failed to reserve sandbox name "a"',
  'log-node-unregistered': '"Error getting node" err="node \\"a\\" not found"',
  'log-kubelet-unreachable': 'Get "https://10.0.0.9:10250/metrics/resource": x509: cannot validate certificate',
  'log-platform-pod-failing': '"Error syncing pod, skipping" err="failed with CrashLoopBackOff" pod="kube-system/dns-1"',
  'log-pod-cidrs-exhausted': 'CIDR allocation failed; there are no remaining CIDRs left',
  'log-pod-cidr-missing': 'failed to acquire lease: node "a" pod cidr not assigned',
  'log-pod-cidr-awaited': 'required IPv4 PodCIDR not available',
  'log-network-kernel-support': 'Failed to check br_netfilter: no such file',
  'log-node-address-wrong': "Calico node 'a' is already using the IPv4 address 10.0.0.1.",
  'log-cni-cloud-denied': 'failed to create NetworkInterface: UnauthorizedOperation',
  'log-subnet-exhausted': 'InsufficientFreeAddressesInSubnet',
  'log-pod-addresses-exhausted': 'failed to setup network for sandbox "a": no IP addresses available in range set: 10.1.0.1-10.1.0.9',
  'log-cni-bridge-stale': '"cni0" already has an IP address different from 10.1.0.1/24',
  'log-cni-binary-missing': 'failed to find plugin "loopback" in path [/opt/cni/bin]',
  'log-cni-unauthorized': 'error getting ClusterInformation: connection is unauthorized: Unauthorized',
  'log-bgp-down': 'BIRD is not ready: BGP not established with 10.0.0.2',
  'log-typha-unreachable': 'Failed to connect to Typha',
  'log-ovn-failing': 'timed out waiting for OVS port binding',
  'log-proxy-rules-failing': 'Failed to execute iptables-restore: exit status 2',
  'log-cni-agent-down': 'open /run/flannel/subnet.env: no such file or directory',
  'log-cni-not-ready': 'Network plugin returns error: cni plugin not initialized',
  'log-cni-failing': 'failed to setup network for sandbox "a": bent',
  'log-coredns-loop': 'plugin/loop: Loop (127.0.0.1:1 -> :53) detected for zone "."',
  'log-coredns-config': "/etc/coredns/Corefile:4 - Error during parsing: Unknown directive 'proxy'",
  'log-coredns-upstream': 'plugin/errors: 2 a.test. A: read udp 10.1.0.2:1->10.0.0.2:53: i/o timeout',
  'log-coredns-unsynced': 'plugin/ready: Still waiting on: "kubernetes"',
  'log-csi-driver-down': 'Still connecting to unix:///csi/csi.sock',
  'log-csi-driver-unregistered': 'driver name a.test not found in the list of registered CSI drivers',
  'log-provisioning-failing': 'failed to provision volume with StorageClass "fast": quota',
  'log-volume-held': 'Multi-Attach error for volume "a"',
  'log-attach-failing': 'AttachVolume.Attach failed for volume "a"',
  'log-csi-call-failing': '"GRPC error" err="rpc error: code = Internal desc = Could not create volume: context canceled"',
  'log-mount-failing': 'MountVolume.SetUp failed for volume "a": mount failed: exit status 32',
  'log-machine-config-drift': 'Marking Degraded due to: content mismatch for file "/etc/a"',
  'log-machine-config-missing': 'machineconfig.machineconfiguration.openshift.io "rendered-a" not found',
  'log-drain-blocked': "Cannot evict pod as it would violate the pod's disruption budget.",
  'log-machine-config-degraded': 'Marking Degraded due to: failed to update OS',
  'log-serving-certificate-refused': 'http: TLS handshake error from 10.0.0.1:1: remote error: tls: bad certificate',
};
const REFUSED =
  'Get "https://10.0.0.1:6443/api/v1/nodes": dial tcp 10.0.0.1:6443: connect: connection refused';

describe('the log rules', () => {
  it.each(Object.entries(LINES))('find %s', (check, line) => {
    const alarms = alarmsIn(line[0] === '{' ? [line] : often(line));
    expect(alarms).toMatchObject([{ check }]);
    expect(alarms[0].title + alarms[0].explanation).not.toMatch(
      /\{n\w+\}|undefined|COMPONENT/,
    );
  });

  it('each have a line here', () => {
    const ids = readdirSync(__dirname, { recursive: true, encoding: 'utf8' })
      .filter(path => path.endsWith('LogRules.ts'))
      .map(path => readFileSync(join(__dirname, path), 'utf8'))
      .flatMap(source => source.match(/(?<= id: ')[\w-]+/g));
    expect(ids.sort()).toEqual(Object.keys(LINES).sort());
  });

  it.each([
    [
      'Component etcd',
      [
        LINES['log-cni-not-ready'],
        LINES['log-node-unregistered'],
        REFUSED,
        LINES['log-control-plane-crashing'],
      ],
    ],
    ['Component kube-apiserver', [LINES['log-cni-not-ready'], REFUSED]],
    [
      'Component flannel',
      [LINES['log-cni-agent-down'], LINES['log-pod-cidr-missing']],
    ],
    ['Node unnamed', [REFUSED, LINES['log-kubelet-swap-on']]],
  ])('put several messages down to %s', (cause, lines) => {
    expect(
      alarmsIn(often(...lines)).map(each => describeRef(each.cause)),
    ).toEqual([cause]);
  });

  it('quote the cause that a long error holds in its middle', () => {
    const error = `${'step: '.repeat(40)}failed to provision volume with StorageClass "fast": rpc error: code = Internal desc = Could not create volume: QuotaDenied: ${'x'.repeat(300)} status code: 403`;
    expect(alarmsIn(often(error))[0].explanation).toContain('QuotaDenied');
  });

  it('tell an install that waits for minutes from one that has just begun', () => {
    const waiting = `Event(v1.ObjectReference{Kind:"ClusterServiceVersion", Namespace:"a", Name:"b.v1", UID:"1", APIVersion:"operators.coreos.com/v1alpha1", ResourceVersion:"1", FieldPath:""}): type: 'Normal' reason: 'InstallWaiting' no lid`;
    const every = step => repeat(4, step, s => klog(s, waiting, 'I'));
    expect(verdictOn(every(5)).status).toBe('healthy');
    expect(alarmsIn(every(70))).toMatchObject([
      { check: 'log-csv-installing' },
    ]);
  });

  it('keep unrelated faults apart', () => {
    expect(
      alarmsIn(often(LINES['log-mount-failing'], LINES['log-bgp-down'])),
    ).toHaveLength(2);
  });

  it('give the next command for a symptom, with the node that journald names', () => {
    const lines = often(LINES['log-cni-not-ready']).map(
      line => `Jun 10 ${line.slice(6, 14)} worker-3 kubelet[1]: ${line}`,
    );
    expect(alarmsIn(lines)[0].explanation).toMatch(
      /symptom.*spec\.nodeName=worker-3` and paste/,
    );
  });

  it('tell a start-up from a fault, and say when they cannot', () => {
    const waiting = (count, step) =>
      repeat(count, step, s => klog(s, LINES['log-cni-not-ready']));
    const ready = klog(
      20,
      'Fast updating node status as it just became ready',
      'I',
    );
    expect(verdictOn([...waiting(3, 5), ready]).status).toBe('healthy');
    expect(verdictOn(waiting(3, 5))).toMatchObject({
      status: 'unknown',
      error: expect.stringContaining('ends too soon'),
    });
    expect(verdictOn(waiting(30, 0.1)).status).toBe('critical');
  });

  it('blame the same object for the text of an Event', () => {
    const view = new ClusterView(new ClusterState(builtIn), START);
    const line = LINES['log-provisioning-failing'];
    expect(mentionedIn(view, line)).toEqual([alarmsIn(often(line))[0].cause]);
  });

  it('judge any mixture of phrases without failing', () => {
    const phrase = fc.constantFrom(
      ...Object.values(LINES),
      ...builtIn.messages.flatMap(each => each.triggers ?? []),
    );
    const record = fc
      .tuple(
        fc.nat(400),
        fc.array(phrase, { maxLength: 3 }),
        fc.constantFrom(...'IWEF'),
      )
      .map(([s, phrases, level]) => klog(s, phrases.join(': '), level));
    fc.assert(
      fc.property(fc.array(record, { maxLength: 12 }), lines => {
        const { coverage, incidents } = verdictOn(lines);
        expect(coverage.filter(each => each.state === 'failed')).toEqual([]);
        expect(incidents.filter(each => !each.evidence.length)).toEqual([]);
      }),
      { seed: 17, numRuns: 150 },
    );
  });
});

describe('errors that read the same in any log', () => {
  const stuck =
    '"Reconciler error" err="the lid is stuck" controllerKind="Jar" name="jam"';

  it.each([
    ['log-call-failing', 'listing jars: api error AccessDenied', /credentials/],
    [
      'log-call-failing',
      'dial tcp 10.0.0.9:5432: connect: no route to host',
      /connect to 10.0.0.9:5432/,
    ],
    [
      'log-call-failing',
      'lookup jars.test: no such host',
      /jars.test does not/,
    ],
    ['log-retrying', stuck, /lid is stuck.*Jar jam/],
  ])('are a fault of %s once they go on: %s', (check, line, words) => {
    const { incidents } = verdictOn(often(line));
    expect(incidents).toMatchObject([{ check, severity: 'warning' }]);
    expect(incidents[0].title + incidents[0].explanation).toMatch(words);
  });

  it('leave a log unknown if they come once, or have stopped', () => {
    expect(verdictOn([klog(0, stuck)]).status).toBe('unknown');
    expect(verdictOn([...often(stuck), ...routine(200, 1500)]).status).toBe(
      'unknown',
    );
  });

  it('add no incident to a known fault', () => {
    expect(alarmsIn(often(stuck, LINES['log-bgp-down']))).toHaveLength(1);
  });

  it('are nothing if any healthy component has one now and then', () => {
    expect(verdictOn([klog(0, LINES['log-probe-failing'], 'I')]).status).toBe(
      'healthy',
    );
  });
});

describe('a log that no rule knows', () => {
  it('shows its errors by shape, the fatal line first', async () => {
    const { status, incidents } = await pasted([
      klog(0, 'out of glue', 'F'),
      klog(20, 'the lid is loose'),
      ...repeat(9, 30, s =>
        klog(30 + s, `widget "w${s}" at 10.0.0.${s} is bent`),
      ),
    ]);
    expect(status).toBe('unknown');
    expect(incidents).toHaveLength(1);
    expect(incidents[0].evidence.map(each => each.text)).toEqual([
      'Fatal. Logged once, at 09:00:00 (line 1). out of glue',
      'Logged 9 times, from 09:00:30 (line 3) to 09:04:30 (line 11). widget "w240" at 10.0.0.240 is bent',
      'Logged once, at 09:00:20 (line 2). the lid is loose',
    ]);
  });

  const conflict = klog(0, 'sync: the object has been modified');

  it.each([
    [conflict],
    ['2026/06/10 09:00:00 http: TLS handshake error from 10.0.0.1:1: EOF'],
    [klog(0, '"Unable to fetch pod log stats" err="no such file"')],
    [klog(0, 'watch of *v1.Pod ended with: very short watch', 'W')],
  ])('is healthy with only %s', async line => {
    expect((await pasted([line, line])).status).toBe('healthy');
  });

  it.each([
    [`${iso(1)} could not open the valve`],
    [klog(1, 'failed to open the valve', 'I')],
    [klog(1, 'unable to open the valve', 'W')],
    [klog(1, 'opening the valve: context canceled')],
    [' [ERROR] the valve is shut'],
    ['ERRO[0001] the valve is shut'],
    ['> panic: the valve is shut'],
    [klog(1, 'http: TLS handshake error from 10.0.0.1:1: no cipher suite')],
  ])('is not healthy for a harmless line beside %s', async line => {
    const { status, incidents } = await pasted([conflict, line]);
    expect(status).not.toBe('healthy');
    expect(incidents).toHaveLength(1);
  });

  it.each([
    [[klog(0, 'starting', 'I'), 'Error: bad option --glue']],
    [['level=info msg=starting', 'level=fatal msg=bad option --glue']],
    [
      [
        'Jun 10 09:00:00 a kubelet[1]: bad option --glue',
        'Jun 10 09:00:00 a systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE',
      ],
    ],
  ])("quotes a process's last words in %j", async lines => {
    expect(await pasted(lines)).toMatchObject({
      status: 'warning',
      incidents: [{ explanation: expect.stringContaining('--glue') }],
    });
  });
});

# Made up. Healthy.
apiVersion: v1
kind: Node
metadata:
  name: control-1
  creationTimestamp: 2026-01-21T12:00:00Z
status:
  conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: 2026-02-18T12:00:00Z
      reason: KubeletReady
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: control-1
  namespace: kube-node-lease
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  holderIdentity: control-1
  leaseDurationSeconds: 40
  renewTime: 2026-03-02T11:59:57Z
---
apiVersion: v1
kind: Node
metadata:
  name: worker-1
  creationTimestamp: 2026-01-21T12:00:00Z
status:
  conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: 2026-02-18T12:00:00Z
      reason: KubeletReady
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: worker-1
  namespace: kube-node-lease
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  holderIdentity: worker-1
  leaseDurationSeconds: 40
  renewTime: 2026-03-02T11:59:57Z
---
apiVersion: v1
kind: Node
metadata:
  name: worker-2
  creationTimestamp: 2026-01-21T12:00:00Z
status:
  conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: 2026-02-18T12:00:00Z
      reason: KubeletReady
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: worker-2
  namespace: kube-node-lease
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  holderIdentity: worker-2
  leaseDurationSeconds: 40
  renewTime: 2026-03-02T11:59:57Z
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: kube-controller-manager
  namespace: kube-system
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  holderIdentity: control-1_5d1c8e2a
  leaseDurationSeconds: 15
  renewTime: 2026-03-02T12:00:00Z
  acquireTime: 2026-02-18T12:00:00Z
  leaseTransitions: 2
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: kube-scheduler
  namespace: kube-system
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  holderIdentity: control-1_b7f04c19
  leaseDurationSeconds: 15
  renewTime: 2026-03-02T12:00:00Z
  acquireTime: 2026-02-18T12:00:00Z
  leaseTransitions: 2
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: cert-manager.v1.16.2
  namespace: cert-manager
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  version: 1.16.2
  install:
    strategy: deployment
    spec:
      deployments:
        - name: cert-manager
status:
  phase: Succeeded
  reason: InstallSucceeded
  message: install strategy completed with no errors
  lastTransitionTime: 2026-02-18T12:00:00Z
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: postgres-operator.v1.24.1
  namespace: databases
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  version: 1.24.1
  install:
    strategy: deployment
    spec:
      deployments:
        - name: postgres-operator
status:
  phase: Succeeded
  reason: InstallSucceeded
  message: install strategy completed with no errors
  lastTransitionTime: 2026-02-18T12:00:00Z
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: csr-4w9tn
  creationTimestamp: 2026-03-02T11:28:20Z
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:worker-1
  groups:
    - system:nodes
    - system:authenticated
  usages:
    - digital signature
    - server auth
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkdEQ0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVxeW9FCldDbVdOOHM3Y2F3QWFzeTl2ZHRNdFQ2VGZneWE5VmErWkhZTlU5VXpCTTc4RDJGa2M3WWtqVERSTjFlTDlGRjQKVTRxaGI3MVRoYXQ1bysrK1VLQW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRFd0NnWUlLb1pJemowRUF3SURTUUF3UmdJaEFJazY5Nlc2bHFSNXdhcFFOQjZkdVUrNDhLN243MXMxCnU0SEw5cDhvL1lGckFpRUErdTJnOU5sZFFYRTdSYlplSFIveis1SS9CR2JnTjNWUkhScmtkN1hVcUtBPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
status:
  conditions:
    - type: Approved
      status: 'True'
      lastTransitionTime: 2026-03-02T11:28:21Z
      reason: AutoApproved
  certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJ3RENDQVdlZ0F3SUJBZ0lVYnRHWVBVajhnSzJkMTJUSXZCbU5CWmU0cWFvd0NnWUlLb1pJemowRUF3SXcKTmpFVk1CTUdBMVVFQ2d3TWMzbHpkR1Z0T201dlpHVnpNUjB3R3dZRFZRUUREQlJ6ZVhOMFpXMDZibTlrWlRwMwpiM0pyWlhJdE1UQWVGdzB5TmpFeU1qVXdPVEF3TWpkYUZ3MHlOekF4TWpRd09UQXdNamRhTURZeEZUQVRCZ05WCkJBb01ESE41YzNSbGJUcHViMlJsY3pFZE1Cc0dBMVVFQXd3VWMzbHpkR1Z0T201dlpHVTZkMjl5YTJWeUxURXcKV1RBVEJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVNKSEpVM3dkcTFjL3FXWmg1ekRteWQ5TlFFbW1FOQovVjdleGM5SXFadkhzK2FrdTZraE5yN0FzRzZYK011MFlTMUVFc1BNdkEwWFRzZlIybUMzc25abm8xTXdVVEFkCkJnTlZIUTRFRmdRVVFPaGtJcG5VRVc1U1k5bFRycTFoNnZJRlYrd3dId1lEVlIwakJCZ3dGb0FVUU9oa0lwblUKRVc1U1k5bFRycTFoNnZJRlYrd3dEd1lEVlIwVEFRSC9CQVV3QXdFQi96QUtCZ2dxaGtqT1BRUURBZ05IQURCRQpBaUJHYnlFZWcxTVY0elUyVlRWbmtvWEN2NmpRK3lmZGk2cDRuM0JGTkkvQjhBSWdHSEZmY0Q0cXlJT1dhR3dpCmpyclg4Q09iOUdCdzI3VmhXeXJtVFdGT3dSdz0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
---
apiVersion: v1
kind: Event
metadata:
  name: storefront-7c6b5d8f94-x2x7q.1
  namespace: shop
  creationTimestamp: 2026-03-02T11:20:00Z
type: Warning
reason: Unhealthy
message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
count: 1
firstTimestamp: 2026-03-02T11:20:00Z
lastTimestamp: 2026-03-02T11:20:00Z
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: shop
  name: storefront-7c6b5d8f94-x2x7q

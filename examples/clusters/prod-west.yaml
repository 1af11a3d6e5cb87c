# Made up. Healthy: the CSR approver restarted, and its new pod has just taken over the lease.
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
apiVersion: apps/v1
kind: Deployment
metadata:
  name: machine-approver
  namespace: machine-approver
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  replicas: 1
  selector:
    matchLabels:
      app: machine-approver
  template:
    metadata:
      labels:
        app: machine-approver
status:
  replicas: 1
  readyReplicas: 1
  availableReplicas: 1
  conditions:
    - type: Available
      status: 'True'
      lastTransitionTime: 2026-02-18T12:00:00Z
      reason: MinimumReplicasAvailable
---
apiVersion: v1
kind: Pod
metadata:
  name: machine-approver-6f8d9c7b54-q4zrm
  namespace: machine-approver
  creationTimestamp: 2026-03-02T11:57:00Z
  labels:
    app: machine-approver
    pod-template-hash: 6f8d9c7b54
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: machine-approver-6f8d9c7b54
spec:
  nodeName: control-1
  containers:
    - name: main
      image: registry.example.com/machine-approver:1
status:
  phase: Running
  conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: 2026-03-02T11:57:10Z
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: machine-approver-leader
  namespace: machine-approver
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  holderIdentity: machine-approver-6f8d9c7b54-q4zrm_1e6a90d3
  leaseDurationSeconds: 137
  renewTime: 2026-03-02T11:59:52Z
  acquireTime: 2026-03-02T11:58:20Z
  leaseTransitions: 4
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: csr-b2m6d
  creationTimestamp: 2026-03-02T11:35:00Z
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:worker-2
  groups:
    - system:nodes
    - system:authenticated
  usages:
    - digital signature
    - server auth
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZqQ0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHlNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVpS0FTCk1hRDhFUHhtUlFtVENOVnlRTnVxaVpIUzByNXhrZi9kd0lWTmpkVlQvdENrQ1UyRzI3VldmQkFoWnFYWVk1SkwKK1V1SmFCK1hqVUhVWlU2dHc2QW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRJd0NnWUlLb1pJemowRUF3SURSd0F3UkFJZ1pRN2dBSG1ISFZxV2lwV3BrcEpJWGxVdWxEYmFMR1hqCnR3aUxNWm1TT1hBQ0lFOGhHTm1CUW5qUjJPZnE1d2lqRXFGcTJGSXFFcGJQTFJHQWdGTHFVa1Y2Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
status:
  conditions:
    - type: Approved
      status: 'True'
      lastTransitionTime: 2026-03-02T11:35:01Z
      reason: AutoApproved
  certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJ3VENDQVdlZ0F3SUJBZ0lVRFB1bnZpbVhvMzVRMmNhSUZpSkx3NUd4clNrd0NnWUlLb1pJemowRUF3SXcKTmpFVk1CTUdBMVVFQ2d3TWMzbHpkR1Z0T201dlpHVnpNUjB3R3dZRFZRUUREQlJ6ZVhOMFpXMDZibTlrWlRwMwpiM0pyWlhJdE1qQWVGdzB5TmpFeU1qVXdPVEF3TWpoYUZ3MHlOekF4TWpRd09UQXdNamhhTURZeEZUQVRCZ05WCkJBb01ESE41YzNSbGJUcHViMlJsY3pFZE1Cc0dBMVVFQXd3VWMzbHpkR1Z0T201dlpHVTZkMjl5YTJWeUxUSXcKV1RBVEJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVNnczM4azcrQmxHS1VtY0h2RjFLY1AvQmFKTnlnRQp0V3VvWDB4RTlna25od3JLRHZXWmttcDlrdHVYYzNQQzJzb3JOckgrNmszS0ZSVTFIK1kyM1RDUm8xTXdVVEFkCkJnTlZIUTRFRmdRVXpmaFdqb0FmczdNSlprTlBZMER2dTV4clloa3dId1lEVlIwakJCZ3dGb0FVemZoV2pvQWYKczdNSlprTlBZMER2dTV4clloa3dEd1lEVlIwVEFRSC9CQVV3QXdFQi96QUtCZ2dxaGtqT1BRUURBZ05JQURCRgpBaUFtSVJwOW1lVm01QWYxdnh1VDFpSkVINjhyR2pIVTRaOGxxSHkvTTRvaDVBSWhBT29iWldkVUZMOUZFMzNDCklqM3RyNTNpVDlmUy9EbFBnU2pKZkFWT3FpYjEKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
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

# Made up. Nobody approves the kubelets' requests for serving certificates.
apiVersion: v1
kind: Node
metadata:
  name: line-1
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
  name: line-1
  namespace: kube-node-lease
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  holderIdentity: line-1
  leaseDurationSeconds: 40
  renewTime: 2026-03-02T11:59:57Z
---
apiVersion: v1
kind: Node
metadata:
  name: line-2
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
  name: line-2
  namespace: kube-node-lease
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  holderIdentity: line-2
  leaseDurationSeconds: 40
  renewTime: 2026-03-02T11:59:57Z
---
apiVersion: v1
kind: Node
metadata:
  name: line-3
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
  name: line-3
  namespace: kube-node-lease
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  holderIdentity: line-3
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
  holderIdentity: line-1_5d1c8e2a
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
  holderIdentity: line-1_b7f04c19
  leaseDurationSeconds: 15
  renewTime: 2026-03-02T12:00:00Z
  acquireTime: 2026-02-18T12:00:00Z
  leaseTransitions: 2
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: cert-manager.v1.15.3
  namespace: cert-manager
  creationTimestamp: 2026-01-21T12:00:00Z
spec:
  version: 1.15.3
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
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: csr-7hq4s
  creationTimestamp: 2026-03-02T10:48:20Z
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:line-2
  groups:
    - system:nodes
    - system:authenticated
  usages:
    - digital signature
    - server auth
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkVqQ0J1Z0lCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbXhwYm1VdE1qQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJHUWpNemt0CkFRaFE0cjR4dTNIalBHTDFubzRyVlMzS3d0R2FDdksrQmxUZWVJVFp3bHVReFAzYURYd0kzMEI4T1UyU2FkWEcKc1UxQWtYcjlHNUdPOUtDZ0pEQWlCZ2txaGtpRzl3MEJDUTR4RlRBVE1CRUdBMVVkRVFRS01BaUNCbXhwYm1VdApNakFLQmdncWhrak9QUVFEQWdOSEFEQkVBaUFDMWhCTmlMZVdheDZZOUY3ZE9tRkNQR1dWbWdGTWh5dG9QRnUxCmUwNXo5d0lnRi9mTUw1bmlaT09BMmg1cDFpRHBzRkJURmd5bm12Y29CbFJlcjBBYjI3RT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: csr-k9d2w
  creationTimestamp: 2026-03-02T10:51:40Z
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:line-3
  groups:
    - system:nodes
    - system:authenticated
  usages:
    - digital signature
    - server auth
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkV6Q0J1Z0lCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbXhwYm1VdE16QlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJIYXFiT0tHCmw0OEhEaFlxbUJnR1pmdllRbTFoZGVFQ0JuNFJ6NWhuWjY4WXVRUjUyZXZ2RERmdVJDTGt0RFdVR2dRVU81bG0Kb3hLbnhRMGlndUhIY0FhZ0pEQWlCZ2txaGtpRzl3MEJDUTR4RlRBVE1CRUdBMVVkRVFRS01BaUNCbXhwYm1VdApNekFLQmdncWhrak9QUVFEQWdOSUFEQkZBaUVBaWx1ZVdGODNJam1lWUJjL2lyVFRnSnpvY2FXaW9kaW5nZ1hjClBZMXNOMWNDSUZ3dUt0aG9qdXpuK0VwZzM1U3ZRNE50cEVVNjFxdmpSOWU2MERjSlY4MUcKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: csr-z6r8b
  creationTimestamp: 2026-03-02T11:03:20Z
spec:
  signerName: kubernetes.io/kubelet-serving
  username: system:node:line-2
  groups:
    - system:nodes
    - system:authenticated
  usages:
    - digital signature
    - server auth
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZEQ0J1Z0lCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbXhwYm1VdE1qQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJOZ3plcnI1CjZiSlgra3hKVnZaeCtXS1p4UVFEYTJ6UlFTMmhUaGMwb3ZGUThNYmI3Tnd3ZFZyWGFUWVJwNGE1UTQyY1VRQ3cKUDU0NjNRc1RqRGZFY3F5Z0pEQWlCZ2txaGtpRzl3MEJDUTR4RlRBVE1CRUdBMVVkRVFRS01BaUNCbXhwYm1VdApNakFLQmdncWhrak9QUVFEQWdOSkFEQkdBaUVBdldoWkllZHFuWEdFUUNkTisvWWhYMFNVWVAzcnJRSktCOFQrCjg1bTVyQk1DSVFDOGNEOUtHS2gwQmQ4em9ONTZHa053Zm9HdXlwRGdOTy9Gb2NISWpGdDExUT09Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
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

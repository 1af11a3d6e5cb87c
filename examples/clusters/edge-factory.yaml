# A made-up snapshot. Nobody approves the kubelets' requests for serving certificates.
# One node has lost its BGP sessions, and MetalLB has no address left for a new Service.
# The API server's own certificate has three days left, and one kubelet is too old for the next version.
# And Vault refuses the cluster's issuer, so a certificate will expire; its secret store cannot log in either.
apiVersion: v1
kind: List
clusterHealth:
  version: 1
  capturedAt: 2026-03-02T12:00:00Z
  coverage:
    - { kind: CertificateSigningRequest, state: read }
    - { kind: Lease, state: read }
    - { kind: Event, state: read }
    - { kind: Node, state: read }
    - { kind: Namespace, state: read }
    - { kind: ValidatingWebhookConfiguration, state: read }
    - { kind: MutatingWebhookConfiguration, state: read }
    - { kind: ClusterServiceVersion, state: read }
    - { kind: Subscription, state: read }
    - { kind: InstallPlan, state: read }
    - { kind: CatalogSource, state: read }
    - { kind: OperatorGroup, state: read }
    - {
        kind: APIService,
        state: forbidden,
        detail: The reader may not list apiservices.,
      }
    - { kind: ClusterExtension, state: absent }
    - { kind: ClusterCatalog, state: absent }
    - { kind: ClusterOperator, state: absent }
    - { kind: ClusterVersion, state: absent }
    - { kind: MachineConfigPool, state: absent }
    - { kind: PodDisruptionBudget, state: read }
  read:
    - { kind: CertificateSigningRequest }
    - { kind: Lease }
    - { kind: Event }
    - { kind: Node }
    - { kind: ValidatingWebhookConfiguration }
    - { kind: MutatingWebhookConfiguration }
    - { kind: ClusterServiceVersion }
    - { kind: Subscription }
    - { kind: InstallPlan }
    - { kind: CatalogSource }
    - { kind: OperatorGroup }
  probes:
    polled: true
    version: v1.30.6+rke2r1
    certificates:
      serving:
        { notBefore: 2025-03-05T12:00:00Z, notAfter: 2026-03-05T12:00:00Z }
      authority:
        { notBefore: 2020-04-12T12:00:00Z, notAfter: 2030-04-10T12:00:00Z }
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: line-1
      creationTimestamp: 2026-01-21T12:00:00Z
    status:
      nodeInfo: { kubeletVersion: v1.30.6+rke2r1 }
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: 2026-02-18T12:00:00Z
          reason: KubeletReady
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      name: line-1
      namespace: kube-node-lease
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      holderIdentity: line-1
      leaseDurationSeconds: 40
      renewTime: 2026-03-02T11:59:57Z
  - apiVersion: v1
    kind: Node
    metadata:
      name: line-2
      creationTimestamp: 2026-01-21T12:00:00Z
    status:
      nodeInfo: { kubeletVersion: v1.30.6+rke2r1 }
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: 2026-02-18T12:00:00Z
          reason: KubeletReady
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      name: line-2
      namespace: kube-node-lease
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      holderIdentity: line-2
      leaseDurationSeconds: 40
      renewTime: 2026-03-02T11:59:57Z
  - apiVersion: v1
    kind: Node
    metadata:
      name: line-3
      creationTimestamp: 2026-01-21T12:00:00Z
    status:
      nodeInfo: { kubeletVersion: v1.27.16+rke2r1 }
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: 2026-02-18T12:00:00Z
          reason: KubeletReady
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      name: line-3
      namespace: kube-node-lease
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      holderIdentity: line-3
      leaseDurationSeconds: 40
      renewTime: 2026-03-02T11:59:57Z
  - apiVersion: coordination.k8s.io/v1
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
  - apiVersion: coordination.k8s.io/v1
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
  - apiVersion: operators.coreos.com/v1alpha1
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
  - apiVersion: certificates.k8s.io/v1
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
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkV6Q0J1Z0lCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbXhwYm1VdE1qQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJMRlhCZXBaCmVtSXFSNllGWVkxenZBOGtxVTVkWXNzbVJRd0NqcnBUN3ZhSTVzMlNFK1JIak5KK2FWUnlJeTF0VzBFdkZ5OEQKbWM1bjRUNTY4WjAzWUppZ0pEQWlCZ2txaGtpRzl3MEJDUTR4RlRBVE1CRUdBMVVkRVFRS01BaUNCbXhwYm1VdApNakFLQmdncWhrak9QUVFEQWdOSUFEQkZBaUVBd1FmYjk0RWV3Vy8rbzlyenc5d3VXN21wcmFBU2pmbFE5WTNwCmJ2YUR5WUlDSUN3VCs4N21JWDhCQTZWTzgxaVlwci9DWWpiOWlrNHpBd0hzWXdLZU5HM3MKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
  - apiVersion: certificates.k8s.io/v1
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
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZEQ0J1Z0lCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbXhwYm1VdE16QlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJENjJxb0dICitteFZ5VEJJSjcrbENXc2NhUkY0azEvMG1ZdVFnWWd5ZU42TXZzRitsd2xsUFhPMUJ1QXJzL3RZUFNmNndvam4KOHBqZE82eERnY2J5RG95Z0pEQWlCZ2txaGtpRzl3MEJDUTR4RlRBVE1CRUdBMVVkRVFRS01BaUNCbXhwYm1VdApNekFLQmdncWhrak9QUVFEQWdOSkFEQkdBaUVBeEFiVFVVcEpEL1lDTmxGbFEzbUt6Yy9BUmJwRW1ZaU9VTytwCkVDWEFRQllDSVFEN2tlQ09aVTVzbS91NmZRa1NJa2RhRVBMblcyeDI4Y0p1RmYwb2hGZEtDZz09Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
  - apiVersion: certificates.k8s.io/v1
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
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkV6Q0J1Z0lCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbXhwYm1VdE1qQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJLYWJLeFR0CnMzMUppQ3c5TCtlSkV2SmJRbXJWclBBREI4V3g2SnBHRzJyd3g5ZDdidHhoY1BRK1FsSGV1YW1YTnVjN1pJQWEKdEw3MFhZS29KUkFEVzlDZ0pEQWlCZ2txaGtpRzl3MEJDUTR4RlRBVE1CRUdBMVVkRVFRS01BaUNCbXhwYm1VdApNakFLQmdncWhrak9QUVFEQWdOSUFEQkZBaUVBeUlGUzRCWDV3TVZuRVdLYi9jbDgyQmsyM0ZSbWkrMTc0Ly9nCmpjMXozLzBDSUNwbDNtc0loL2xZQW9BVVQ5MHozanRwS1BGNTEzREVya0ZLajhhMDVlZk8KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
  - apiVersion: v1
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
  - apiVersion: operators.coreos.com/v1
    kind: OperatorGroup
    metadata:
      name: default
      namespace: cert-manager
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      targetNamespaces:
        - cert-manager
    status:
      namespaces:
        - cert-manager
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: coredns
      namespace: kube-system
      creationTimestamp: 2026-01-21T12:00:00Z
      labels: { k8s-app: kube-dns }
    spec:
      replicas: 2
      selector: { matchLabels: { k8s-app: kube-dns } }
    status: { replicas: 2, readyReplicas: 2 }
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: calico-node
      namespace: kube-system
      creationTimestamp: 2026-01-21T12:00:00Z
      labels: { k8s-app: calico-node }
    spec:
      selector: { matchLabels: { k8s-app: calico-node } }
    status:
      desiredNumberScheduled: 3
      currentNumberScheduled: 3
      numberReady: 2
  - apiVersion: v1
    kind: Pod
    metadata:
      name: calico-node-7xk2p
      namespace: kube-system
      creationTimestamp: 2026-03-02T11:20:00Z
      labels: { k8s-app: calico-node }
      ownerReferences:
        [{ apiVersion: apps/v1, kind: DaemonSet, name: calico-node }]
    spec: { nodeName: line-2, hostNetwork: true }
    status:
      phase: Running
      conditions:
        - {
            type: Ready,
            status: 'False',
            lastTransitionTime: 2026-03-02T11:20:00Z,
          }
      containerStatuses:
        - name: calico-node
          ready: false
          state: { running: { startedAt: 2026-03-02T11:20:00Z } }
  - apiVersion: v1
    kind: Event
    metadata: { name: calico-node-7xk2p.1, namespace: kube-system }
    involvedObject:
      { kind: Pod, namespace: kube-system, name: calico-node-7xk2p }
    type: Warning
    reason: Unhealthy
    message: 'Readiness probe failed: calico/node is not ready: BIRD is not ready: BGP not established with 192.0.2.11,192.0.2.13'
    count: 230
    firstTimestamp: 2026-03-02T11:20:10Z
    lastTimestamp: 2026-03-02T11:59:40Z
  - apiVersion: metallb.io/v1beta1
    kind: IPAddressPool
    metadata:
      name: floor
      namespace: metallb-system
      creationTimestamp: 2026-01-21T12:00:00Z
    status: { assignedIPv4: 8, availableIPv4: 0 }
  - apiVersion: v1
    kind: Service
    metadata:
      name: cameras
      namespace: inspection
      creationTimestamp: 2026-03-02T11:35:00Z
    spec: { type: LoadBalancer }
    status: { loadBalancer: {} }
  - apiVersion: v1
    kind: Event
    metadata: { name: cameras.1, namespace: inspection }
    involvedObject: { kind: Service, namespace: inspection, name: cameras }
    type: Warning
    reason: AllocationFailed
    message: 'Failed to allocate IP for "inspection/cameras": no available IPs'
    count: 2
    firstTimestamp: 2026-03-02T11:35:00Z
    lastTimestamp: 2026-03-02T11:35:01Z
  - apiVersion: cert-manager.io/v1
    kind: ClusterIssuer
    metadata: { name: factory-ca, creationTimestamp: 2026-01-21T12:00:00Z }
    status:
      conditions:
        - type: Ready
          status: 'False'
          reason: VaultError
          message: 'Failed to initialize Vault client: the secret ID of role factory-pki has expired'
          lastTransitionTime: 2026-02-20T08:10:00Z
  - apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      {
        name: broker,
        namespace: telemetry,
        creationTimestamp: 2026-01-21T12:00:00Z,
      }
    spec:
      secretName: broker-tls
      issuerRef: { kind: ClusterIssuer, name: factory-ca }
    status:
      notAfter: 2026-03-07T12:00:00Z
      renewalTime: 2026-02-20T12:00:00Z
      conditions:
        - {
            type: Ready,
            status: 'True',
            lastTransitionTime: 2026-01-21T12:00:00Z,
          }
        - {
            type: Issuing,
            status: 'True',
            lastTransitionTime: 2026-02-20T12:00:00Z,
          }
  - apiVersion: external-secrets.io/v1
    kind: ClusterSecretStore
    metadata: { name: head-office, creationTimestamp: 2026-01-21T12:00:00Z }
    status:
      conditions:
        - type: Ready
          status: 'False'
          reason: InvalidProviderConfig
          message: unable to create client
          lastTransitionTime: 2026-03-02T10:40:00Z
  - apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata:
      {
        name: uplink,
        namespace: telemetry,
        creationTimestamp: 2026-01-21T12:00:00Z,
      }
    spec:
      secretStoreRef: { kind: ClusterSecretStore, name: head-office }
    status:
      conditions:
        - type: Ready
          status: 'False'
          reason: SecretSyncedError
          message: could not get secret data from provider
          lastTransitionTime: 2026-03-02T11:00:00Z

# A made-up snapshot. The package server's CSV loops, because a Role that the API server should have made is missing.
# And the node's DNS cache keeps running out of memory.
# And Flux's deploy key is gone, while its last artifact keeps everything Ready.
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
    - { kind: APIService, state: read }
    - { kind: ClusterServiceVersion, state: read }
    - { kind: Subscription, state: read }
    - { kind: InstallPlan, state: read }
    - { kind: CatalogSource, state: read }
    - { kind: OperatorGroup, state: read }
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
    - { kind: APIService }
    - { kind: ClusterServiceVersion }
    - { kind: Subscription }
    - { kind: InstallPlan }
    - { kind: CatalogSource }
    - { kind: OperatorGroup }
    - { kind: Deployment, namespace: olm }
    - { kind: Role, namespace: kube-system }
  probes:
    polled: true
    version: v1.32.5+k3s1
    certificates:
      serving:
        { notBefore: 2025-06-06T12:00:00Z, notAfter: 2026-06-06T12:00:00Z }
      authority:
        { notBefore: 2025-06-05T12:00:00Z, notAfter: 2035-06-03T12:00:00Z }
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: edge-1
      creationTimestamp: 2026-01-21T12:00:00Z
    status:
      nodeInfo: { kubeletVersion: v1.32.5+k3s1 }
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: 2026-02-18T12:00:00Z
          reason: KubeletReady
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      name: edge-1
      namespace: kube-node-lease
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      holderIdentity: edge-1
      leaseDurationSeconds: 40
      renewTime: 2026-03-02T11:59:57Z
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      name: kube-controller-manager
      namespace: kube-system
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      holderIdentity: edge-1_5d1c8e2a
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
      holderIdentity: edge-1_b7f04c19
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
  - apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      name: packageserver
      namespace: olm
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      version: 0.30.0
      install:
        strategy: deployment
        spec:
          deployments:
            - name: packageserver
      apiservicedefinitions:
        owned:
          - group: packages.operators.coreos.com
            version: v1
    status:
      phase: Installing
      reason: InstallSucceeded
      message: waiting for install components to report healthy
      lastTransitionTime: 2026-03-02T11:59:53Z
      conditions:
        - phase: Failed
          reason: InstallComponentFailed
          message: 'install strategy failed: error creating auth reader role binding: roles.rbac.authorization.k8s.io "extension-apiserver-authentication-reader" not found'
          lastTransitionTime: 2026-03-02T11:59:10Z
        - phase: Pending
          reason: NeedsReinstall
          message: APIServices not installed
          lastTransitionTime: 2026-03-02T11:59:11Z
        - phase: InstallReady
          reason: AllRequirementsMet
          message: all requirements found, attempting install
          lastTransitionTime: 2026-03-02T11:59:12Z
        - phase: Installing
          reason: InstallSucceeded
          message: waiting for install components to report healthy
          lastTransitionTime: 2026-03-02T11:59:13Z
        - phase: Failed
          reason: InstallComponentFailed
          message: 'install strategy failed: error creating auth reader role binding: roles.rbac.authorization.k8s.io "extension-apiserver-authentication-reader" not found'
          lastTransitionTime: 2026-03-02T11:59:30Z
        - phase: Pending
          reason: NeedsReinstall
          message: APIServices not installed
          lastTransitionTime: 2026-03-02T11:59:31Z
        - phase: InstallReady
          reason: AllRequirementsMet
          message: all requirements found, attempting install
          lastTransitionTime: 2026-03-02T11:59:32Z
        - phase: Installing
          reason: InstallSucceeded
          message: waiting for install components to report healthy
          lastTransitionTime: 2026-03-02T11:59:33Z
        - phase: Failed
          reason: InstallComponentFailed
          message: 'install strategy failed: error creating auth reader role binding: roles.rbac.authorization.k8s.io "extension-apiserver-authentication-reader" not found'
          lastTransitionTime: 2026-03-02T11:59:50Z
        - phase: Pending
          reason: NeedsReinstall
          message: APIServices not installed
          lastTransitionTime: 2026-03-02T11:59:51Z
        - phase: InstallReady
          reason: AllRequirementsMet
          message: all requirements found, attempting install
          lastTransitionTime: 2026-03-02T11:59:52Z
        - phase: Installing
          reason: InstallSucceeded
          message: waiting for install components to report healthy
          lastTransitionTime: 2026-03-02T11:59:53Z
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: packageserver
      namespace: olm
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: packageserver
      template:
        metadata:
          labels:
            app: packageserver
    status:
      replicas: 2
      readyReplicas: 2
      availableReplicas: 2
      conditions:
        - type: Available
          status: 'True'
          lastTransitionTime: 2026-02-18T12:00:00Z
          reason: MinimumReplicasAvailable
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: coredns
      namespace: kube-system
      creationTimestamp: 2026-01-21T12:00:00Z
    rules:
      - apiGroups:
          - ''
        resources:
          - endpoints
        verbs:
          - list
          - watch
  - apiVersion: v1
    kind: Event
    metadata:
      name: packageserver.1
      namespace: olm
      creationTimestamp: 2026-03-02T11:11:40Z
    type: Warning
    reason: InstallComponentFailed
    message: 'install strategy failed: error creating auth reader role binding: roles.rbac.authorization.k8s.io "extension-apiserver-authentication-reader" not found'
    count: 38
    firstTimestamp: 2026-03-02T11:11:40Z
    lastTimestamp: 2026-03-02T11:59:50Z
    involvedObject:
      apiVersion: operators.coreos.com/v1alpha1
      kind: ClusterServiceVersion
      namespace: olm
      name: packageserver
  - apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata:
      name: csr-g5p2v
      creationTimestamp: 2026-03-02T11:08:20Z
    spec:
      signerName: kubernetes.io/kubelet-serving
      username: system:node:edge-1
      groups:
        - system:nodes
        - system:authenticated
      usages:
        - digital signature
        - server auth
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkVqQ0J1Z0lCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbVZrWjJVdE1UQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJEM1ZmV2RyClo1M1YrN3E2Nlduek9saXNTVTZXeXdVZ0NsWklxd3dwU1JZcjNrVzlPMDhwUnphQjF0TC9tZXFuTnhPRC84WlMKNlV5NG5BVHBoampwT0dhZ0pEQWlCZ2txaGtpRzl3MEJDUTR4RlRBVE1CRUdBMVVkRVFRS01BaUNCbVZrWjJVdApNVEFLQmdncWhrak9QUVFEQWdOSEFEQkVBaUFhamNwSTJXN05ZeGRXTnh2K2hpZ0dFQnN4NXlML28vQzV3OGFlCk56VHRsQUlnWFQxS0N3QS9UM3h2czNJc0pYd2hINFExZmFvbnlPdmpua0FDdmhOaEdJRT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
    status:
      conditions:
        - type: Approved
          status: 'True'
          lastTransitionTime: 2026-03-02T11:08:21Z
          reason: AutoApproved
      issued: true
      notAfter: 2027-03-02T12:00:00Z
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
  - apiVersion: operators.coreos.com/v1
    kind: OperatorGroup
    metadata:
      name: default
      namespace: olm
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      targetNamespaces:
        - olm
    status:
      namespaces:
        - olm
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: node-local-dns
      namespace: kube-system
      creationTimestamp: 2026-01-21T12:00:00Z
      labels: { k8s-app: node-local-dns }
    spec:
      selector: { matchLabels: { k8s-app: node-local-dns } }
    status:
      desiredNumberScheduled: 1
      currentNumberScheduled: 1
      numberReady: 0
  - apiVersion: v1
    kind: Pod
    metadata:
      name: node-local-dns-q4w9z
      namespace: kube-system
      creationTimestamp: 2026-03-02T11:30:00Z
      labels: { k8s-app: node-local-dns }
      ownerReferences:
        [{ apiVersion: apps/v1, kind: DaemonSet, name: node-local-dns }]
    spec: { nodeName: edge-1, hostNetwork: true }
    status:
      phase: Running
      conditions:
        - {
            type: Ready,
            status: 'False',
            lastTransitionTime: 2026-03-02T11:30:00Z,
          }
      containerStatuses:
        - name: node-local-dns
          ready: false
          restartCount: 9
          state: { waiting: { reason: CrashLoopBackOff } }
          lastState:
            terminated:
              {
                reason: OOMKilled,
                exitCode: 137,
                finishedAt: 2026-03-02T11:58:00Z,
              }
  - apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata:
      {
        name: flux-system,
        namespace: flux-system,
        creationTimestamp: 2026-01-21T12:00:00Z,
      }
    status:
      conditions:
        - type: Ready
          status: 'False'
          reason: GitOperationFailed
          message: "failed to checkout and determine revision: unable to clone 'https://git.example.com/platform/edge': authentication required"
          lastTransitionTime: 2026-03-02T07:30:00Z
  - apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata:
      {
        name: flux-system,
        namespace: flux-system,
        creationTimestamp: 2026-01-21T12:00:00Z,
      }
    spec:
      sourceRef: { kind: GitRepository, name: flux-system }
    status:
      conditions:
        - {
            type: Ready,
            status: 'True',
            lastTransitionTime: 2026-03-02T11:55:00Z,
          }

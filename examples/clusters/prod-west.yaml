# A made-up snapshot. Healthy: the CSR approver restarted, and its new pod has just taken over the lease.
# Its upgrade is blocked by a disruption budget, and by calls to an API that the next version removes.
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
    - { kind: Deployment, namespace: machine-approver }
  probes:
    polled: true
    version: v1.31.9-eks-5d4a308
    certificates:
      serving:
        { notBefore: 2025-07-20T12:00:00Z, notAfter: 2026-07-20T12:00:00Z }
      authority:
        { notBefore: 2022-09-29T12:00:00Z, notAfter: 2032-09-26T12:00:00Z }
    credential:
      {
        type: token,
        notBefore: 2025-12-14T12:00:00Z,
        notAfter: 2026-03-14T12:00:00Z,
      }
    metricsSince: 2026-02-18T12:00:00Z
    deprecatedApis:
      - name: flowschemas.v1beta3.flowcontrol.apiserver.k8s.io
        removedIn: '1.32'
        calledAt: 2026-03-02T11:10:00Z
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: control-1
      creationTimestamp: 2026-01-21T12:00:00Z
    status:
      nodeInfo: { kubeletVersion: v1.31.9-eks-5d4a308 }
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: 2026-02-18T12:00:00Z
          reason: KubeletReady
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      name: control-1
      namespace: kube-node-lease
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      holderIdentity: control-1
      leaseDurationSeconds: 40
      renewTime: 2026-03-02T11:59:57Z
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-1
      creationTimestamp: 2026-01-21T12:00:00Z
    status:
      nodeInfo: { kubeletVersion: v1.31.9-eks-5d4a308 }
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: 2026-02-18T12:00:00Z
          reason: KubeletReady
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      name: worker-1
      namespace: kube-node-lease
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      holderIdentity: worker-1
      leaseDurationSeconds: 40
      renewTime: 2026-03-02T11:59:57Z
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-2
      creationTimestamp: 2026-01-21T12:00:00Z
    status:
      nodeInfo: { kubeletVersion: v1.31.9-eks-5d4a308 }
      conditions:
        - type: Ready
          status: 'True'
          lastTransitionTime: 2026-02-18T12:00:00Z
          reason: KubeletReady
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      name: worker-2
      namespace: kube-node-lease
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      holderIdentity: worker-2
      leaseDurationSeconds: 40
      renewTime: 2026-03-02T11:59:57Z
  - apiVersion: coordination.k8s.io/v1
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
  - apiVersion: coordination.k8s.io/v1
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
  - apiVersion: operators.coreos.com/v1alpha1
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
  - apiVersion: operators.coreos.com/v1alpha1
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
  - apiVersion: apps/v1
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
  - apiVersion: v1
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
  - apiVersion: coordination.k8s.io/v1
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
  - apiVersion: certificates.k8s.io/v1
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
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZqQ0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHlNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVVSnVlClZ4MjdSZmxHNWRza0dTWThlckViWUdsK3ZVMGFEZnZiQVY4OEVsUytMMGhDYjZVK3FkRUI5YUNXdFRQM1JENGcKazdsRW1FakVQM1M1elVUUFg2QW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRJd0NnWUlLb1pJemowRUF3SURSd0F3UkFJZ1lSaGVQcjIyVDRqY0x3ZDVQY0MxcEdxWUJ0SnNEMnpIClRjanhZb3YyQ3BVQ0lCY2dFYUw2a3M3dGdYT2NUMFlTWXhpTDZ5WHgwMU9hVnFsTTdQbmU4ZmJzCi0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
    status:
      conditions:
        - type: Approved
          status: 'True'
          lastTransitionTime: 2026-03-02T11:35:01Z
          reason: AutoApproved
      issued: true
      notAfter: 2027-03-02T12:00:00Z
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
  - apiVersion: operators.coreos.com/v1
    kind: OperatorGroup
    metadata:
      name: default
      namespace: databases
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      targetNamespaces:
        - databases
    status:
      namespaces:
        - databases
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: standard
      creationTimestamp: 2026-01-21T12:00:00Z
      annotations: { storageclass.kubernetes.io/is-default-class: 'true' }
    provisioner: disk.csi.example.com
    volumeBindingMode: Immediate
  - apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata:
      name: v1beta3.flowcontrol.apiserver.k8s.io
    status:
      conditions:
        - { type: Available, status: 'True', reason: Local }
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: orders-primary
      namespace: databases
    spec:
      selector:
        matchLabels: { app: orders, role: primary }
    status:
      disruptionsAllowed: 0
      currentHealthy: 1
      desiredHealthy: 1
      expectedPods: 1

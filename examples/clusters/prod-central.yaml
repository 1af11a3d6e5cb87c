# A made-up snapshot. A node has died, and with it the only pod behind a webhook that fails closed.
# And Karpenter finds no subnet for the batch pool.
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
    - { kind: ClusterVersion, state: read }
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
    - { kind: Deployment, namespace: cert-manager }
    - { kind: Service, namespace: cert-manager }
    - { kind: EndpointSlice, namespace: cert-manager }
    - { kind: Pod, namespace: cert-manager }
  probes:
    polled: true
    version: v1.31.6
    certificates:
      serving:
        { notBefore: 2026-02-19T12:00:00Z, notAfter: 2026-03-21T12:00:00Z }
      authority:
        { notBefore: 2024-08-29T12:00:00Z, notAfter: 2034-08-27T12:00:00Z }
    credential:
      {
        type: token,
        notBefore: 2026-02-15T12:00:00Z,
        notAfter: 2026-05-16T12:00:00Z,
      }
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: control-1
      creationTimestamp: 2026-01-21T12:00:00Z
    status:
      nodeInfo: { kubeletVersion: v1.31.6 }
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
      nodeInfo: { kubeletVersion: v1.31.6 }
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
    spec:
      taints:
        - key: node.kubernetes.io/unreachable
          effect: NoExecute
          timeAdded: 2026-03-02T11:39:50Z
    status:
      nodeInfo: { kubeletVersion: v1.31.6 }
      conditions:
        - type: Ready
          status: Unknown
          lastTransitionTime: 2026-03-02T11:39:50Z
          reason: NodeStatusUnknown
          message: Kubelet stopped posting node status.
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      name: worker-2
      namespace: kube-node-lease
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      holderIdentity: worker-2
      leaseDurationSeconds: 40
      renewTime: 2026-03-02T11:39:00Z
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
      name: cert-manager-webhook
      namespace: cert-manager
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: cert-manager-webhook
      template:
        metadata:
          labels:
            app: cert-manager-webhook
    status:
      replicas: 1
      readyReplicas: 0
      availableReplicas: 0
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: 2026-03-02T11:39:50Z
          reason: MinimumReplicasUnavailable
          message: Deployment does not have minimum availability.
  - apiVersion: v1
    kind: Pod
    metadata:
      name: cert-manager-webhook-58b7f6d4c9-8vkpl
      namespace: cert-manager
      creationTimestamp: 2026-01-21T12:00:00Z
      labels:
        app: cert-manager-webhook
        pod-template-hash: 58b7f6d4c9
      ownerReferences:
        - apiVersion: apps/v1
          kind: ReplicaSet
          name: cert-manager-webhook-58b7f6d4c9
    spec:
      nodeName: worker-2
      containers:
        - name: main
          image: registry.example.com/cert-manager-webhook:1
    status:
      phase: Running
      conditions:
        - type: Ready
          status: 'False'
          lastTransitionTime: 2026-03-02T11:39:50Z
  - apiVersion: v1
    kind: Service
    metadata:
      name: cert-manager-webhook
      namespace: cert-manager
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      selector:
        app: cert-manager-webhook
      ports:
        - port: 443
          targetPort: 9443
  - apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: cert-manager-webhook-h7k2p
      namespace: cert-manager
      creationTimestamp: 2026-01-21T12:00:00Z
      labels:
        kubernetes.io/service-name: cert-manager-webhook
      annotations:
        endpoints.kubernetes.io/last-change-trigger-time: 2026-03-02T11:39:50Z
    addressType: IPv4
    endpoints:
      - addresses:
          - 10.128.2.14
        conditions:
          ready: false
        nodeName: worker-2
        targetRef:
          kind: Pod
          namespace: cert-manager
          name: cert-manager-webhook-58b7f6d4c9-8vkpl
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: cert-manager-webhook
      creationTimestamp: 2026-01-21T12:00:00Z
    webhooks:
      - name: webhook.cert-manager.io
        failurePolicy: Fail
        clientConfig:
          service:
            namespace: cert-manager
            name: cert-manager-webhook
            port: 443
        rules:
          - apiGroups:
              - cert-manager.io
            apiVersions:
              - v1
            operations:
              - CREATE
              - UPDATE
            resources:
              - certificates
  - apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata:
      name: csr-t8c5j
      creationTimestamp: 2026-03-02T11:15:00Z
    spec:
      signerName: kubernetes.io/kubelet-serving
      username: system:node:worker-1
      groups:
        - system:nodes
        - system:authenticated
      usages:
        - digital signature
        - server auth
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkdEQ0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUVMeThsCmlFc1ZRNUg1aFdWK2UySzZBV3hGSE1NVDFCY3Nqc2NLa3p1YlZmcm00OGkzekVONkpZNERnT0Y4cHlCNDhOTmgKTm9JV3VnbGNNeDI1aDFQSFZhQW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRFd0NnWUlLb1pJemowRUF3SURTUUF3UmdJaEFQdWlyK0NrcjZjTWkybGJYL0RNdC82eEo0dzlsSVNUCi9YQUJMMTd3Zy82TEFpRUFrQ3ZoVEtIcGNJQ25Tek4zWUxWYzJSUnRsUzB2MENySFRWQVVYeWtnVUhzPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
    status:
      conditions:
        - type: Approved
          status: 'True'
          lastTransitionTime: 2026-03-02T11:15:01Z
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
  - apiVersion: config.openshift.io/v1
    kind: ClusterVersion
    metadata:
      name: version
    status:
      desired: { version: 4.18.3 }
      history:
        - state: Completed
          version: 4.18.3
          completionTime: 2026-02-18T12:00:00Z
      conditions:
        - type: Upgradeable
          status: 'False'
          reason: AdminAckRequired
          message: The next version removes APIs, which an administrator must acknowledge.
  - apiVersion: karpenter.k8s.aws/v1
    kind: EC2NodeClass
    metadata: { name: batch, creationTimestamp: 2026-01-21T12:00:00Z }
    status:
      conditions:
        - type: SubnetsReady
          status: 'False'
          reason: SubnetsNotFound
          message: SubnetSelector did not match any Subnets
          lastTransitionTime: 2026-03-02T09:20:00Z
  - apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: { name: batch, creationTimestamp: 2026-01-21T12:00:00Z }
    spec:
      template:
        spec:
          nodeClassRef:
            { group: karpenter.k8s.aws, kind: EC2NodeClass, name: batch }
    status:
      conditions:
        - type: NodeClassReady
          status: 'False'
          reason: UnhealthyDependents
          message: SubnetsReady=False
          lastTransitionTime: 2026-03-02T09:20:00Z

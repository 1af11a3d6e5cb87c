# A made-up snapshot. A policy webhook that fails open was scaled to zero, so nothing is checked and nothing complains.
# And the disk driver has lost its cloud role, so no claim gets a volume.
apiVersion: v1
kind: List
clusterHealth:
  version: 1
  capturedAt: 2026-03-02T12:00:00Z
  coverage:
    - { kind: StorageClass, state: read }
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
    - { kind: StorageClass }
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
    - { kind: Deployment, namespace: policy-system }
    - { kind: Service, namespace: policy-system }
    - { kind: EndpointSlice, namespace: policy-system }
    - { kind: Pod, namespace: policy-system }
  probes:
    polled: true
    version: v1.34.1
    certificates:
      serving:
        { notBefore: 2026-01-16T12:00:00Z, notAfter: 2027-01-16T12:00:00Z }
      authority:
        { notBefore: 2026-01-11T12:00:00Z, notAfter: 2036-01-09T12:00:00Z }
    credential:
      {
        type: token,
        notBefore: 2026-01-11T12:00:00Z,
        notAfter: 2026-04-11T12:00:00Z,
      }
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: control-1
      creationTimestamp: 2026-01-21T12:00:00Z
    status:
      nodeInfo: { kubeletVersion: v1.34.1 }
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
      nodeInfo: { kubeletVersion: v1.34.1 }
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
      nodeInfo: { kubeletVersion: v1.34.1 }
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
      name: postgres-operator.v1.25.0
      namespace: databases
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      version: 1.25.0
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
      name: image-policy
      namespace: policy-system
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      replicas: 0
      selector:
        matchLabels:
          app: image-policy
      template:
        metadata:
          labels:
            app: image-policy
    status:
      replicas: 0
      readyReplicas: 0
      availableReplicas: 0
      conditions:
        - type: Available
          status: 'True'
          lastTransitionTime: 2026-02-18T12:00:00Z
          reason: MinimumReplicasAvailable
  - apiVersion: v1
    kind: Service
    metadata:
      name: image-policy
      namespace: policy-system
      creationTimestamp: 2026-01-21T12:00:00Z
    spec:
      selector:
        app: image-policy
      ports:
        - port: 443
          targetPort: 9443
  - apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: image-policy-h7k2p
      namespace: policy-system
      creationTimestamp: 2026-01-21T12:00:00Z
      labels:
        kubernetes.io/service-name: image-policy
      annotations:
        endpoints.kubernetes.io/last-change-trigger-time: 2026-03-02T09:00:00Z
    addressType: IPv4
    endpoints: []
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: image-policy
      creationTimestamp: 2026-01-21T12:00:00Z
    webhooks:
      - name: images.policy.example.com
        failurePolicy: Ignore
        clientConfig:
          service:
            namespace: policy-system
            name: image-policy
            port: 443
        rules:
          - apiGroups:
              - ''
            apiVersions:
              - v1
            operations:
              - CREATE
              - UPDATE
            resources:
              - pods
  - apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata:
      name: csr-n3f7x
      creationTimestamp: 2026-03-02T11:45:00Z
    spec:
      signerName: kubernetes.io/kubelet-serving
      username: system:node:worker-1
      groups:
        - system:nodes
        - system:authenticated
      usages:
        - digital signature
        - server auth
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZ6Q0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUU1ejRlCmhZM05tS1FFbHIrbWdwVzcxam45czNlWm9udFNPOGVaNURPVHA4L2szaXY0WUJVc1BnSUZ0RXp1ZVNWU0Y1amIKbFhnbXNVS3JXemVoOWhMM2hLQW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRFd0NnWUlLb1pJemowRUF3SURTQUF3UlFJZ0E0YkI2bjVLNzdFK3cra0pROWhVM0lkWjgwcnMxcDhECkluS01DbklrRmNBQ0lRRFhDMVhVd1VETVJ1ZmxHV25MUjlZQkE2RW9zc2tKY1VhTlkzMUs5SE1RU1E9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
    status:
      conditions:
        - type: Approved
          status: 'True'
          lastTransitionTime: 2026-03-02T11:45:01Z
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
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data-orders-db-0
      namespace: orders
      creationTimestamp: 2026-03-02T11:12:00Z
    spec: { storageClassName: standard }
    status: { phase: Pending }
  - apiVersion: v1
    kind: Event
    metadata: { name: data-orders-db-0.1, namespace: orders }
    involvedObject:
      { kind: PersistentVolumeClaim, namespace: orders, name: data-orders-db-0 }
    type: Warning
    reason: ProvisioningFailed
    message: 'failed to provision volume with StorageClass "standard": rpc error: code = PermissionDenied desc = the role staging-disks may not create disks'
    count: 14
    firstTimestamp: 2026-03-02T11:12:02Z
    lastTimestamp: 2026-03-02T11:58:40Z
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data-index-0
      namespace: search
      creationTimestamp: 2026-03-02T11:31:00Z
    spec: { storageClassName: standard }
    status: { phase: Pending }
  - apiVersion: v1
    kind: Event
    metadata: { name: data-index-0.1, namespace: search }
    involvedObject:
      { kind: PersistentVolumeClaim, namespace: search, name: data-index-0 }
    type: Warning
    reason: ProvisioningFailed
    message: 'failed to provision volume with StorageClass "standard": rpc error: code = PermissionDenied desc = the role staging-disks may not create disks'
    count: 14
    firstTimestamp: 2026-03-02T11:31:02Z
    lastTimestamp: 2026-03-02T11:58:40Z
  - apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata:
      name: v1.apps
    status:
      conditions:
        - { type: Available, status: 'True', reason: Local }

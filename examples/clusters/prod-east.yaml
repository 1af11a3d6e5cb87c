# A made-up snapshot. Healthy, and ready for its next version.
apiVersion: v1
kind: List
clusterHealth:
  version: 1
  capturedAt: 2026-03-02T12:00:00Z
  coverage:
    - { kind: IngressClass, state: read }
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
    - { kind: IngressClass }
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
  probes:
    polled: true
    version: v1.33.4-eks-2d5f260
    certificates:
      serving:
        { notBefore: 2025-09-18T12:00:00Z, notAfter: 2026-09-18T12:00:00Z }
      authority:
        { notBefore: 2024-02-11T12:00:00Z, notAfter: 2034-02-08T12:00:00Z }
    credential:
      {
        type: token,
        notBefore: 2026-02-01T12:00:00Z,
        notAfter: 2026-05-02T12:00:00Z,
      }
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: control-1
      creationTimestamp: 2026-01-21T12:00:00Z
    status:
      nodeInfo: { kubeletVersion: v1.33.4-eks-2d5f260 }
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
      nodeInfo: { kubeletVersion: v1.33.4-eks-2d5f260 }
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
      nodeInfo: { kubeletVersion: v1.33.4-eks-2d5f260 }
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
      webhookdefinitions:
        - type: ValidatingAdmissionWebhook
          generateName: webhook.cert-manager.io
          deploymentName: cert-manager
    status:
      phase: Succeeded
      reason: InstallSucceeded
      certsRotateAt: 2026-03-07T12:00:00Z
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
  - apiVersion: certificates.k8s.io/v1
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
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZ6Q0J2Z0lCQURBMk1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14SFRBYkJnTlZCQU1NRkhONQpjM1JsYlRwdWIyUmxPbmR2Y210bGNpMHhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRFFnQUU0L1Y0CnRaSnVjYjFUSW1UeVI2OVI4SmY1OGZRaGFZWUtqUjZ1NmFCcFo3dlRxbE5yMXNKdXkzSDg3V0g1TEMrSEpnY2sKRGNrbzFBZkorSUFtZ3hTRmdhQW1NQ1FHQ1NxR1NJYjNEUUVKRGpFWE1CVXdFd1lEVlIwUkJBd3dDb0lJZDI5eQphMlZ5TFRFd0NnWUlLb1pJemowRUF3SURTQUF3UlFJZ0pmZnZ6M1NLV05NMG5ERm1qZTUvU3dPaUZ6eE9VUGtEClZmRDIzK0k4SG84Q0lRQ3RGTUtYdWZyNGtsTGlZKzJLdk9FODB0TzRpQ1NqTEZzT0FrM0FNcmVkWlE9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
    status:
      conditions:
        - type: Approved
          status: 'True'
          lastTransitionTime: 2026-03-02T11:28:21Z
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
      name: v1.apps
    status:
      conditions:
        - { type: Available, status: 'True', reason: Local }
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
      name: aws-node
      namespace: kube-system
      creationTimestamp: 2026-01-21T12:00:00Z
      labels: { k8s-app: aws-node }
    spec:
      selector: { matchLabels: { k8s-app: aws-node } }
    status:
      desiredNumberScheduled: 3
      currentNumberScheduled: 3
      numberReady: 3
  - apiVersion: networking.k8s.io/v1
    kind: IngressClass
    metadata: { name: alb, creationTimestamp: 2026-01-21T12:00:00Z }
    spec: { controller: ingress.k8s.aws/alb }

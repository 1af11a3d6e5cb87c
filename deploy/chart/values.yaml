# Who may read, besides the release's own ServiceAccount. Name an identity that the portal
# has already, and its credentials expire and rotate with nothing to copy:
#   - { kind: ServiceAccount, name: backstage, namespace: backstage } # it runs in this cluster
#   - { kind: User, name: 'portal:system:serviceaccount:backstage:backstage' } # by OIDC or a cloud's IAM
subjects: []

# Custom resources for your own checks. Each is granted get, list and watch. So is whatever
# a ClusterRole with the label cluster-health.io/aggregate-to-reader: 'true' grants.
#   - { apiGroups: [example.com], resources: [databases] }
extraResources: []

# Where pods' logs may be read, for the portal's podLogs setting. The namespaces must exist.
podLogs:
  namespaces: []
  everywhere: false

# For a cluster that the portal cannot reach: runs `cluster-health push` here.
push:
  enabled: false
  # The portal's backend.baseUrl.
  portalUrl: ''
  # The cluster's name in clusterHealth.clusters.
  cluster: ''
  # A Secret in the release's namespace, whose key `token` is the portal's service token.
  tokenSecret: cluster-health-push
  # A ConfigMap whose key `ca.crt` signs the portal's certificate, if no public authority does.
  caConfigMap: ''
  # Built from packages/cli/Dockerfile.
  image: ''
  imagePullSecrets: []
  # Such as HTTPS_PROXY. NO_PROXY must then cover the address of the Service `kubernetes`.
  env: []
  # Default is the node's resolver, so that an outage of the cluster's DNS can be reported.
  dnsPolicy: Default
  resources:
    requests: { cpu: 50m, memory: 256Mi }
    limits: { memory: 1Gi }
  priorityClassName: ''
  nodeSelector: {}
  tolerations: []

# The last resort: the Secret <release>-token, with a token that never expires.
permanentToken: false

# The API server's counters of failed webhook calls, to add to a role of your own.
# rbac.yaml grants them already.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-health-metrics
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-health-metrics
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-health-metrics
subjects:
  - kind: ServiceAccount
    name: cluster-health
    namespace: cluster-health

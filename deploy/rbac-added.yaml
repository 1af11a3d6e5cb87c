# On top of rbac.yaml: grants the rules of every ClusterRole that has the label
#   cluster-health.io/aggregate-to-reader: 'true'
# Put the rules for your own kinds in such a role. No upgrade touches it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-health-added
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        cluster-health.io/aggregate-to-reader: 'true'
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-health-added
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-health-added
subjects:
  - kind: ServiceAccount
    name: cluster-health
    namespace: cluster-health

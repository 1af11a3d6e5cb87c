# Optional, on top of deploy/rbac.yaml: the end of the log of a pod that an
# incident points at. This grants every pod's log. To grant less, bind the role
# with a RoleBinding in chosen namespaces instead.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cluster-health-pod-logs
rules:
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: cluster-health-pod-logs
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-health-pod-logs
subjects:
  - kind: ServiceAccount
    name: cluster-health
    namespace: cluster-health

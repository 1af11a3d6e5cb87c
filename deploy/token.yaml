# Optional, on top of rbac.yaml: a token that does not expire, for a portal
# that runs outside the cluster. Deleting this Secret revokes it.
#   kubectl -n cluster-health get secret cluster-health-token -o go-template='{{.data.token | base64decode}}'
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: cluster-health-token
  namespace: cluster-health
  annotations:
    kubernetes.io/service-account.name: cluster-health

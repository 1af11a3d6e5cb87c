apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: cluster-health
  title: Cluster Health
  description: Names the root cause of faults in Kubernetes and OpenShift clusters.
  tags: [kubernetes, openshift]
  annotations:
    backstage.io/techdocs-ref: dir:.
spec:
  type: backstage-plugin
  lifecycle: production
  owner: platform # Replace with the group that runs it in your portal.
  providesApis: [cluster-health]
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata:
  name: cluster-health
  title: Cluster Health API
spec:
  type: openapi
  lifecycle: production
  owner: platform
  definition:
    $text: ./plugins/cluster-health-backend/openapi.yaml

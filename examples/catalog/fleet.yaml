# The example clusters, each with a file in ../clusters, and services that run on them.
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: prod-east
  description: An example cluster, judged from a file
  labels:
    environment: production
  tags:
    - example
spec:
  type: kubernetes-cluster
  owner: platform
---
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: prod-west
  description: An example cluster, judged from a file
  labels:
    environment: production
  tags:
    - example
spec:
  type: kubernetes-cluster
  owner: platform
---
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: prod-central
  description: An example cluster, judged from a file
  labels:
    environment: production
  tags:
    - example
  links:
    - title: Console
      url: https://console.prod-central.example.com
spec:
  type: kubernetes-cluster
  owner: platform
---
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: staging
  description: An example cluster, judged from a file
  labels:
    environment: staging
  tags:
    - example
spec:
  type: kubernetes-cluster
  owner: platform
---
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: edge-lab
  description: An example cluster, judged from a file
  labels:
    environment: development
  tags:
    - example
spec:
  type: kubernetes-cluster
  owner: edge
---
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: edge-factory
  description: An example cluster, judged from a file
  labels:
    environment: production
  tags:
    - example
spec:
  type: kubernetes-cluster
  owner: edge
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: checkout
  description: Takes payments, with certificates from cert-manager
  annotations:
    backstage.io/kubernetes-namespace: shop
    cluster-health.io/namespaces: shop,cert-manager
    cluster-health.io/operators: cert-manager
spec:
  type: service
  lifecycle: production
  owner: shop
  dependsOn:
    - resource:prod-central
    - resource:prod-east
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: storefront
  description: The shop's web pages
  annotations:
    backstage.io/kubernetes-namespace: shop
spec:
  type: service
  lifecycle: production
  owner: shop
  dependsOn:
    - resource:prod-east
    - resource:prod-west
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: line-telemetry
  description: Collects readings from the factory's machines
spec:
  type: service
  lifecycle: production
  owner: edge
  dependsOn:
    - resource:edge-factory

apiVersion: v2
name: cluster-health
description: Lets Cluster Health read a cluster, or pushes the cluster's health to a portal that cannot reach it
type: application
version: 0.2.0
appVersion: 0.2.0

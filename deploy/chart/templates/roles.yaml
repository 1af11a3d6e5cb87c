{{- /* Not the name that rbac.yaml uses, so that rules added to that role by hand outlive a move to the chart. */ -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Release.Name }}-chart
  labels: {{- include "cluster-health.labels" . | nindent 4 }}
rules:
  {{- (.Files.Get "rules.yaml" | fromYaml).rules | toYaml | nindent 2 }}
  {{- range .Values.extraResources }}
  - apiGroups: {{ toJson .apiGroups }}
    resources: {{ toJson .resources }}
    verbs: [get, list, watch]
  {{- end }}
---
{{ include "cluster-health.binding" (dict "root" . "role" "chart") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Release.Name }}-added
  labels: {{- include "cluster-health.labels" . | nindent 4 }}
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        cluster-health.io/aggregate-to-reader: 'true'
---
{{ include "cluster-health.binding" (dict "root" . "role" "added") }}

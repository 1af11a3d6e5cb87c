{{- if or .Values.podLogs.everywhere .Values.podLogs.namespaces }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Release.Name }}-pod-logs
  labels: {{- include "cluster-health.labels" . | nindent 4 }}
rules:
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
{{- range ternary (list "") .Values.podLogs.namespaces .Values.podLogs.everywhere }}
---
{{ include "cluster-health.binding" (dict "root" $ "role" "pod-logs" "namespace" .) }}
{{- end }}
{{- end }}

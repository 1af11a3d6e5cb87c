apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "cluster-health.labels" . | nindent 4 }}
{{- if .Values.permanentToken }}
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: {{ .Release.Name }}-token
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "cluster-health.labels" . | nindent 4 }}
  annotations:
    kubernetes.io/service-account.name: {{ .Release.Name | quote }}
{{- end }}

{{- $push := .Values.push }}
{{- if $push.enabled }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-push
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "cluster-health.labels" . | nindent 4 }}
spec:
  replicas: 1
  # The old pod goes on pushing until the new one runs.
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: {{- include "cluster-health.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "cluster-health.labels" . | nindent 8 }}
    spec:
      serviceAccountName: {{ .Release.Name | quote }}
      # The token that is mounted by default stays valid for a year.
      automountServiceAccountToken: false
      enableServiceLinks: false
      dnsPolicy: {{ $push.dnsPolicy }}
      priorityClassName: {{ quote $push.priorityClassName }}
      imagePullSecrets: {{ toJson $push.imagePullSecrets }}
      nodeSelector: {{ toJson $push.nodeSelector }}
      tolerations: {{ toJson $push.tolerations }}
      # No user is named, since OpenShift assigns one.
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: push
          image: {{ required "push.image is needed: build it from packages/cli/Dockerfile" $push.image | quote }}
          args:
            - push
            - {{ required "push.portalUrl is needed: the portal's backend.baseUrl" $push.portalUrl | printf "--portal=%s" | quote }}
            - {{ required "push.cluster is needed: the name in clusterHealth.clusters" $push.cluster | printf "--cluster=%s" | quote }}
            - --token-file=/etc/cluster-health/portal/token
          env:
            {{- if $push.caConfigMap }}
            - { name: NODE_EXTRA_CA_CERTS, value: /etc/cluster-health/portal/ca.crt }
            {{- end }}
            {{- with $push.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          resources: {{ toJson $push.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: account, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true }
            - { name: portal, mountPath: /etc/cluster-health/portal, readOnly: true }
      volumes:
        - name: account
          projected:
            sources:
              - serviceAccountToken: { path: token, expirationSeconds: 3600 }
              - configMap: { name: kube-root-ca.crt }
        - name: portal
          projected:
            sources:
              - secret:
                  name: {{ quote $push.tokenSecret }}
                  items: [{ key: token, path: token }]
              {{- with $push.caConfigMap }}
              - configMap:
                  name: {{ quote . }}
                  items: [{ key: ca.crt, path: ca.crt }]
              {{- end }}
{{- end }}

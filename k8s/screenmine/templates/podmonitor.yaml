{{- if .Values.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "screenmine.metadata" (list . "services") | nindent 2 }}
  {{- with .Values.podMonitor.labels }}
  {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- /* The alerts and the dashboard rely on job="screenmine" and on `service`. */}}
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "screenmine.release" . | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
      scheme: https
      tlsConfig:
        serverName: {{ include "screenmine.host" (list . "gateway") }}
        ca:
          secret: {name: {{ include "screenmine.tls" . | quote }}, key: ca.crt}
      relabelings:
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_container_name], targetLabel: service}
{{- end }}

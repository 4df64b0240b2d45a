{{- if .Values.route.enabled }}
{{- $this := list . "gateway" }}
{{- $name := include "screenmine.name" . }}
{{- $authority := printf "%s-authority" $name }}
{{- if .Values.tls.existingSecret }}
{{- $authority = required "a route to your own certificate needs route.caConfigMap" .Values.route.caConfigMap }}
{{- end }}
{{- if not .Values.route.parentRefs }}{{ fail "a route needs route.parentRefs" }}{{ end }}
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
spec:
  parentRefs: {{ toJson .Values.route.parentRefs }}
  hostnames: [{{ required "a route needs route.host" .Values.route.host | quote }}]
  rules:
    - backendRefs:
        - {name: {{ $name }}-gateway, port: 7150}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
spec:
  targetRefs:
    - {group: "", kind: Service, name: {{ $name }}-gateway, sectionName: grpc}
  validation:
    hostname: {{ include "screenmine.host" $this }}
    caCertificateRefs:
      - {group: "", kind: ConfigMap, name: {{ $authority | quote }}}
{{- end }}

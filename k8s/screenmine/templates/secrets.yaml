{{- /* What was generated once is looked up, so that an upgrade keeps it. It also outlives an uninstall, as the volumes do. */}}
{{- if not .Values.credentials.existingSecret }}
{{- if or .Values.nats.url (and .Values.s3.url (eq .Values.s3.identity "keys")) }}
{{- fail "your own NATS or S3 needs credentials.existingSecret" }}
{{- end }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (include "screenmine.credentials" .)).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "screenmine.metadata" (list . "credentials") | nindent 2 }}
  annotations: {helm.sh/resource-policy: keep}
data:
  {{- range $key, $length := dict "nats-token" 40 "s3-access-key" 20 "s3-secret-key" 40 }}
  {{ $key }}: {{ get $kept $key | default (randAlphaNum $length | b64enc) | quote }}
  {{- end }}
{{- end }}
{{- if not .Values.tls.existingSecret }}
{{- $data := (lookup "v1" "Secret" .Release.Namespace (include "screenmine.tls" .)).data }}
{{- if not $data }}
  {{- /* localhost is for `kubectl port-forward`. The authority's key is thrown away. */}}
  {{- $names := concat (list "localhost" (printf "*.%s" (include "screenmine.host" (list . "nats")))) .Values.tls.extraNames }}
  {{- range concat (keys .Values.services | sortAlpha) (list "minio" "triton") }}
    {{- $names = append $names (include "screenmine.host" (list $ .)) }}
  {{- end }}
  {{- $authority := genCA "screenmine authority" 1825 }}
  {{- $pair := genSignedCert "screenmine" (list "127.0.0.1") $names 1825 $authority }}
  {{- $data = dict "ca.crt" (b64enc $authority.Cert) "tls.crt" (b64enc $pair.Cert) "tls.key" (b64enc $pair.Key) }}
{{- end }}
---
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata:
  {{- include "screenmine.metadata" (list . "tls") | nindent 2 }}
  annotations: {helm.sh/resource-policy: keep}
data: {{- toYaml $data | nindent 2 }}
{{- if .Values.route.enabled }}
---
{{- /* A BackendTLSPolicy takes its authority from a ConfigMap. */}}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "screenmine.metadata" (list . "authority") | nindent 2 }}
data:
  ca.crt: {{ get $data "ca.crt" | b64dec | quote }}
{{- end }}
{{- end }}

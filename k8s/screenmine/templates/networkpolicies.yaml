{{- define "screenmine.policy" -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "screenmine.metadata" . | nindent 2 }}
{{- end }}

{{- /* A selector of this release's pods. Takes the root, a label and a list of its values. */}}
{{- define "screenmine.pods" -}}
{{- $expression := dict "key" (index . 1) "operator" "In" "values" (last .) -}}
{{- dict "matchLabels" (include "screenmine.release" (first .) | fromYaml) "matchExpressions" (list $expression) | toJson -}}
{{- end }}

{{- define "screenmine.namespace" -}}
namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: {{ . | quote }}}}
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $component := "app.kubernetes.io/component" }}
{{- $callers := include "screenmine.pods" (list . "screenmine/role" (list "gateway" "worker" "test")) }}
{{- $gateway := include "screenmine.pods" (list . "screenmine/role" (list "gateway")) }}
{{- $test := include "screenmine.pods" (list . "screenmine/role" (list "test")) }}
{{- $ocr := include "screenmine.pods" (list . $component (list "ocr")) }}
{{- $bundled := dict }}
{{- if not .Values.nats.url }}{{ $_ := set $bundled "nats" 4222 }}{{ end }}
{{- if not .Values.s3.url }}{{ $_ := set $bundled "minio" 9000 }}{{ end }}
{{- if and .Values.triton.enabled (not .Values.triton.url) }}{{ $_ := set $bundled "triton" 8001 }}{{ end }}
{{- if and (or .Values.nats.url .Values.s3.url (and .Values.triton.enabled .Values.triton.url)) (not $policy.egress) }}
{{- fail "your own NATS, S3 or Triton needs a rule in networkPolicy.egress" }}
{{- end }}
{{ include "screenmine.policy" (list . "default-deny") }}
spec:
  podSelector:
    matchLabels: {{- include "screenmine.release" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
---
{{ include "screenmine.policy" (list . "callers") }}
spec:
  podSelector: {{ $callers }}
  policyTypes: [Egress]
  egress:
    {{- range concat $policy.dns $policy.egress }}
    - {{ toJson . }}
    {{- end }}
    {{- range $name, $port := $bundled }}
    - to: [podSelector: {{ include "screenmine.pods" (list $ $component (list $name)) }}]
      ports: [port: {{ $port }}]
    {{- end }}
---
{{ include "screenmine.policy" (list . "test") }}
spec:
  podSelector: {{ $test }}
  policyTypes: [Egress]
  egress:
    - to: [podSelector: {{ $gateway }}]
      ports: [port: 7150]
---
{{ include "screenmine.policy" (list . "gateway") }}
spec:
  podSelector: {{ $gateway }}
  policyTypes: [Ingress, Egress]
  egress:
    - to: [podSelector: {{ $ocr }}]
      ports: [port: 7150]
  ingress:
    - ports: [port: 7150]
      from:
        - podSelector: {{ $test }}
        {{- range $policy.clients }}
        - {{ toJson . }}
        {{- end }}
        {{- if .Values.ingress.enabled }}
        - {{ include "screenmine.namespace" (required "an ingress needs ingress.controllerNamespace" .Values.ingress.controllerNamespace) }}
        {{- end }}
        {{- if .Values.route.enabled }}
        - {{ include "screenmine.namespace" (required "a route needs route.controllerNamespace" .Values.route.controllerNamespace) }}
        {{- end }}
---
{{ include "screenmine.policy" (list . "ocr") }}
spec:
  podSelector: {{ $ocr }}
  policyTypes: [Ingress]
  ingress:
    - from: [podSelector: {{ $gateway }}]
      ports: [port: 7150]
{{- with $policy.stageClients }}
---
{{ include "screenmine.policy" (list $ "stages") }}
spec:
  podSelector: {{ include "screenmine.pods" (list $ "screenmine/role" (list "worker")) }}
  policyTypes: [Ingress]
  ingress:
    - ports: [port: 7150]
      from: {{ toJson . }}
{{- end }}
{{- if .Values.podMonitor.enabled }}
---
{{ include "screenmine.policy" (list . "metrics") }}
spec:
  podSelector: {{ $callers }}
  policyTypes: [Ingress]
  ingress:
    - ports: [port: 7151]
      from:
        - {{ include "screenmine.namespace" .Values.podMonitor.prometheusNamespace }}
{{- end }}
{{- range $name, $port := $bundled }}
{{- $server := include "screenmine.pods" (list $ $component (list $name)) }}
---
{{ include "screenmine.policy" (list $ $name) }}
spec:
  podSelector: {{ $server }}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [podSelector: {{ $callers }}]
      ports: [port: {{ $port }}]
  {{- if eq $name "nats" }}
    - from: [podSelector: {{ $server }}]
      ports: [port: 6222]
    {{- if $.Values.keda.enabled }}
    - ports: [port: 8222]
      from:
        - {{ include "screenmine.namespace" $.Values.keda.namespace }}
    {{- end }}
  egress:
    {{- range $policy.dns }}
    - {{ toJson . }}
    {{- end }}
    - to: [podSelector: {{ $server }}]
      ports: [port: 6222]
  {{- end }}
{{- end }}
{{- end }}

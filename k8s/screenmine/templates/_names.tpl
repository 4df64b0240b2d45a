{{/* What every object's name starts with. With the longest suffix, it stays within KEDA's 54 characters. */}}
{{- define "screenmine.name" -}}
{{- $name := ternary .Release.Name (printf "%s-screenmine" .Release.Name) (contains "screenmine" .Release.Name) -}}
{{- if gt (len $name) 39 }}{{ fail (printf "the release's name is too long: %s has over 39 characters" $name) }}{{ end -}}
{{- $name -}}
{{- end }}

{{/* The templates that take a list take the root and a component's name. */}}
{{- define "screenmine.host" -}}
{{ include "screenmine.name" (first .) }}-{{ last . }}.{{ (first .).Release.Namespace }}.svc
{{- end }}

{{- define "screenmine.release" -}}
app.kubernetes.io/name: screenmine
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "screenmine.selector" -}}
{{ include "screenmine.release" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "screenmine.metadata" -}}
{{- $root := first . -}}
name: {{ include "screenmine.name" $root }}-{{ last . }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "screenmine.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}

{{- define "screenmine.image" -}}
{{- $root := first . -}}
{{ $root.Values.image.repository }}/{{ last . }}:{{ $root.Values.image.tag | default $root.Chart.AppVersion }}
{{- end }}

{{- define "screenmine.credentials" -}}
{{ .Values.credentials.existingSecret | default (printf "%s-credentials" (include "screenmine.name" .)) }}
{{- end }}

{{- define "screenmine.tls" -}}
{{ .Values.tls.existingSecret | default (printf "%s-tls" (include "screenmine.name" .)) }}
{{- end }}

{{/* Each bundled node's host, with spaces between. */}}
{{- define "screenmine.natsHosts" -}}
{{- range until (int .Values.nats.replicas) }} {{ include "screenmine.name" $ }}-nats-{{ . }}.{{ include "screenmine.host" (list $ "nats") }}{{ end -}}
{{- end }}

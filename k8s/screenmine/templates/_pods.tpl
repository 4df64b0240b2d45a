{{/* What every pod has, for the restricted Pod Security level. Takes the root, an account and the component's values. */}}
{{- define "screenmine.pod" -}}
{{- $root := first . -}}
serviceAccountName: {{ include "screenmine.name" $root }}-{{ index . 1 }}
automountServiceAccountToken: false
{{- /* Links would put variables with the prefix SCREENMINE_ among the settings. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- with $root.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . | quote }}
  {{- end }}
{{- end }}
nodeSelector: {{ (last .).nodeSelector | default $root.Values.nodeSelector | toJson }}
tolerations: {{ (last .).tolerations | default $root.Values.tolerations | toJson }}
{{- end }}

{{- define "screenmine.container" -}}
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{- define "screenmine.spread" -}}
topologySpreadConstraints:
  {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
  - topologyKey: {{ . }}
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "screenmine.selector" $ | nindent 8 }}
  {{- end }}
{{- end }}

{{- define "screenmine.budget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "screenmine.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "screenmine.selector" . | nindent 6 }}
{{- end }}

{{- define "screenmine.claim" -}}
volumeClaimTemplates:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      {{- with .className }}
      storageClassName: {{ . | quote }}
      {{- end }}
      resources: {requests: {storage: {{ .size }}}}
{{- end }}

{{/* Takes the root and a key of the credentials. */}}
{{- define "screenmine.credential" -}}
valueFrom: {secretKeyRef: {name: {{ include "screenmine.credentials" (first .) | quote }}, key: {{ last . }}}}
{{- end }}

{{- define "screenmine.storeSettings" -}}
- {name: SCREENMINE_CA_FILE, value: /tmp/trusted.pem}
- name: SCREENMINE_S3_URL
  value: {{ .Values.s3.url | default (printf "https://%s:9000" (include "screenmine.host" (list . "minio"))) | quote }}
- {name: SCREENMINE_S3_BUCKET, value: {{ .Values.s3.bucket | quote }}}
- {name: SCREENMINE_S3_REGION, value: {{ .Values.s3.region | quote }}}
{{- if eq .Values.s3.identity "keys" }}
- {name: SCREENMINE_S3_ACCESS_KEY, {{ include "screenmine.credential" (list . "s3-access-key") }}}
- {name: SCREENMINE_S3_SECRET_KEY, {{ include "screenmine.credential" (list . "s3-secret-key") }}}
{{- else if .Values.s3.url }}
- {name: SCREENMINE_S3_IDENTITY, value: {{ .Values.s3.identity }}}
{{- else }}
{{- fail "s3.identity is for your own store, and needs s3.url" }}
{{- end }}
{{- end }}

{{/*
SCREENMINE_CA_FILE is one file, in place of the public authorities, so all that are trusted are joined in it.
Takes the root and an image's name.
*/}}
{{- define "screenmine.trust" -}}
{{- $root := first . -}}
{{- $own := $root.Values.tls.trustedConfigMap -}}
initContainers:
  - name: trust
    image: {{ include "screenmine.image" . | quote }}
    {{- include "screenmine.container" $root | nindent 4 }}
    command:
      - sh
      - -c
      - awk 1 /etc/ssl/certs/ca-certificates.crt /tls/ca.crt {{ if $own }}/trusted/ca.crt {{ end }}> /tmp/trusted.pem
    resources: {requests: {cpu: 10m, memory: 16Mi}, limits: {memory: 64Mi}}
    volumeMounts:
      - {name: tmp, mountPath: /tmp}
      - {name: tls, mountPath: /tls, readOnly: true}
      {{- if $own }}
      - {name: trusted, mountPath: /trusted, readOnly: true}
      {{- end }}
volumes:
  {{- include "screenmine.volumes" $root | nindent 2 }}
  {{- if $own }}
  - {name: trusted, configMap: {name: {{ $own | quote }}}}
  {{- end }}
{{- end }}

{{- define "screenmine.volumes" -}}
- {name: tmp, emptyDir: {sizeLimit: 1Gi}}
- {name: tls, secret: {secretName: {{ include "screenmine.tls" . | quote }}, defaultMode: 288}}
{{- end }}

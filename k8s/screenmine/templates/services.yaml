{{- $nats := .Values.nats.url -}}
{{- if not $nats -}}
  {{- $nats = printf "tls://%s:4222" (include "screenmine.natsHosts" . | trim | replace " " ":4222,tls://") -}}
{{- end -}}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "screenmine.metadata" (list . "pods") | nindent 2 }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "screenmine.metadata" (list . "store") | nindent 2 }}
  annotations: {{ toJson .Values.serviceAccount.annotations }}
automountServiceAccountToken: false
{{- range $name, $service := .Values.services }}
{{- $this := list $ $name }}
{{- $image := list $ ($service.image | default $name) }}
{{- $scaled := and $.Values.keda.enabled (ne $name "gateway") }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
spec:
  {{- if not $scaled }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 100%}
  selector:
    matchLabels: {{- include "screenmine.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "screenmine.selector" $this | nindent 8 }}
        screenmine/role: {{ eq $name "gateway" | ternary "gateway" "worker" }}
    spec:
      {{- include "screenmine.pod" (list $ "store" $service) | nindent 6 }}
      {{- include "screenmine.spread" $this | nindent 6 }}
      {{- include "screenmine.trust" $image | nindent 6 }}
      terminationGracePeriodSeconds: {{ $.Values.terminationGracePeriodSeconds }}
      containers:
        - name: {{ $name }}
          image: {{ include "screenmine.image" $image | quote }}
          {{- include "screenmine.container" $ | nindent 10 }}
          command: [screenmine, serve, {{ $name }}]
          env:
            - {name: SCREENMINE_LISTEN, value: "0.0.0.0:7150"}
            - {name: SCREENMINE_METRICS_LISTEN, value: "0.0.0.0:7151"}
            - {name: SCREENMINE_TLS_CERT, value: /tls/tls.crt}
            - {name: SCREENMINE_TLS_KEY, value: /tls/tls.key}
            - {name: SCREENMINE_NATS_URL, value: {{ $nats | quote }}}
            - {name: SCREENMINE_NATS_REPLICAS, value: {{ $.Values.nats.replicas | quote }}}
            - {name: SCREENMINE_NATS_TOKEN, {{ include "screenmine.credential" (list $ "nats-token") }}}
            {{- include "screenmine.storeSettings" $ | nindent 12 }}
            {{- /* A gateway on the OCR image has PaddleOCR itself, and a service that is scaled to zero cannot be asked. */}}
            {{- if and (eq $name "gateway") (ne (last $image) "ocr") $.Values.services.ocr.replicas }}
            - {name: SCREENMINE_OCR_URL, value: "grpcs://{{ include "screenmine.host" (list $ "ocr") }}:7150"}
            {{- end }}
            {{- if $.Values.triton.enabled }}
            - name: SCREENMINE_TRITON_URL
              value: {{ $.Values.triton.url | default (printf "grpcs://%s:8001" (include "screenmine.host" (list $ "triton"))) | quote }}
            - {name: SCREENMINE_TRITON_MODELS, value: {{ join "," $.Values.triton.models | quote }}}
            {{- end }}
            {{- range $setting, $value := $.Values.settings }}
            {{- /* As JSON, since a large number would otherwise be written as 2e+10. */}}
            - {name: SCREENMINE_{{ $setting }}, value: {{ toJson $value | quote }}}
            {{- end }}
          ports:
            - {name: grpc, containerPort: 7150}
            - {name: metrics, containerPort: 7151}
          {{- /*
          The kubelet's gRPC probe cannot do TLS. The gRPC port opens once NATS and the store have answered, and the
          metrics at once, so an outage of those restarts nothing.
          */}}
          startupProbe:
            tcpSocket: {port: metrics}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            tcpSocket: {port: grpc}
            periodSeconds: 5
          livenessProbe:
            httpGet: {scheme: HTTPS, port: metrics, path: /metrics}
            periodSeconds: 20
            timeoutSeconds: 15
            failureThreshold: 6
          {{- if eq $name "gateway" }}
          {{- /* Calls keep coming until every proxy has heard that this pod is going. */}}
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          {{- end }}
          resources: {{ toJson $service.resources }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: tls, mountPath: /tls, readOnly: true}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "screenmine.metadata" $this | nindent 2 }}
  {{- if eq $name "gateway" }}
  annotations: {{ toJson $.Values.service.annotations }}
  {{- end }}
spec:
  type: {{ eq $name "gateway" | ternary $.Values.service.type "ClusterIP" }}
  selector: {{- include "screenmine.selector" $this | nindent 4 }}
  ports:
    - {name: grpc, port: 7150, targetPort: grpc}
---
{{ include "screenmine.budget" $this }}
{{- if $scaled }}
{{- if gt (int $service.replicas) (int $service.maxReplicas) }}
{{- fail (printf "services.%s: replicas is more than maxReplicas" $name) }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef:
    name: {{ include "screenmine.name" $ }}-{{ $name }}
  minReplicaCount: {{ $service.replicas }}
  maxReplicaCount: {{ $service.maxReplicas }}
  triggers:
    - type: nats-jetstream
      metadata:
        {{- if $.Values.nats.url }}
        natsServerMonitoringEndpoint: {{ required "KEDA needs keda.endpoint to watch your own NATS" $.Values.keda.endpoint | quote }}
        useHttps: {{ $.Values.keda.https | quote }}
        account: {{ $.Values.keda.account | quote }}
        {{- else }}
        natsServerMonitoringEndpoint: {{ include "screenmine.host" (list $ "nats") }}:8222
        account: $G
        {{- end }}
        stream: SCREENMINE
        consumer: {{ $name }}
        lagThreshold: {{ $.Values.keda.lagThreshold | quote }}
{{- end }}
{{- end }}

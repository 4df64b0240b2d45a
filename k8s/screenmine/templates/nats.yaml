{{- define "screenmine.natsConfig" -}}
server_name: $POD_NAME
port: 4222
http_port: 8222
authorization { token: $QUOTED_TOKEN }
tls { cert_file: "/tls/tls.crt", key_file: "/tls/tls.key" }
jetstream { store_dir: "/data" }
{{- if gt (int .Values.nats.replicas) 1 }}
cluster {
  name: screenmine
  port: 6222
  # Clients would be told the pods' addresses, which no certificate names.
  no_advertise: true
  tls { cert_file: "/tls/tls.crt", key_file: "/tls/tls.key", ca_file: "/tls/ca.crt" }
  routes: [
    {{- range include "screenmine.natsHosts" . | trim | splitList " " }}
    "nats://{{ . }}:6222"
    {{- end }}
  ]
}
{{- end }}
{{- end }}

{{- if not .Values.nats.url }}
{{- $this := list . "nats" }}
{{- $name := printf "%s-nats" (include "screenmine.name" .) }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
data:
  nats.conf: | {{- include "screenmine.natsConfig" . | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
spec:
  clusterIP: None
  {{- /* No node is ready before the nodes have found one another. */}}
  publishNotReadyAddresses: true
  selector: {{- include "screenmine.selector" $this | nindent 4 }}
  ports:
    - {name: client, port: 4222, targetPort: client}
    - {name: routes, port: 6222, targetPort: routes}
    - {name: monitor, port: 8222, targetPort: monitor}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
spec:
  replicas: {{ .Values.nats.replicas }}
  serviceName: {{ $name }}
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "screenmine.selector" $this | nindent 6 }}
  {{- include "screenmine.claim" .Values.nats.storage | nindent 2 }}
  template:
    metadata:
      labels: {{- include "screenmine.selector" $this | nindent 8 }}
      annotations:
        checksum/config: {{ include "screenmine.natsConfig" . | sha256sum }}
    spec:
      {{- include "screenmine.pod" (list . "pods" .Values.nats) | nindent 6 }}
      {{- include "screenmine.spread" $this | nindent 6 }}
      containers:
        - name: nats
          image: {{ .Values.nats.image | quote }}
          {{- include "screenmine.container" . | nindent 10 }}
          command: [nats-server, --config, /config/nats.conf]
          env:
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: TOKEN, {{ include "screenmine.credential" (list . "nats-token") }}}
            {{- /* NATS parses a variable's value, and would take a token that starts with a digit for a number. */}}
            - {name: QUOTED_TOKEN, value: "'$(TOKEN)'"}
          ports:
            - {name: client, containerPort: 4222}
            - {name: routes, containerPort: 6222}
            - {name: monitor, containerPort: 8222}
          readinessProbe:
            httpGet: {port: monitor, path: /healthz}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {port: monitor, path: /varz}
            initialDelaySeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          resources: {{ toJson .Values.nats.resources }}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /config, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            - {name: tls, mountPath: /tls, readOnly: true}
      volumes:
        {{- include "screenmine.volumes" . | nindent 8 }}
        - {name: config, configMap: {name: {{ $name }}}}
---
{{ include "screenmine.budget" $this }}
{{- end }}

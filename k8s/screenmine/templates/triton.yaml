{{- if and .Values.triton.enabled (not .Values.triton.url) }}
{{- $this := list . "triton" }}
{{- $resources := deepCopy .Values.triton.resources }}
{{- with .Values.triton.gpus }}
{{- $resources = merge $resources (dict "limits" (dict "nvidia.com/gpu" .)) }}
{{- end }}
apiVersion: v1
kind: Service
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
spec:
  selector: {{- include "screenmine.selector" $this | nindent 4 }}
  ports:
    - {name: grpc, port: 8001, targetPort: grpc}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
spec:
  replicas: {{ .Values.triton.replicas }}
  {{- /* There may be no GPU to spare for a new pod until the old one is gone. Workers wait meanwhile. */}}
  strategy:
    rollingUpdate: {maxUnavailable: 1, maxSurge: 0}
  selector:
    matchLabels: {{- include "screenmine.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "screenmine.selector" $this | nindent 8 }}
    spec:
      {{- include "screenmine.pod" (list . "pods" .Values.triton) | nindent 6 }}
      {{- include "screenmine.spread" $this | nindent 6 }}
      {{- with .Values.triton.runtimeClassName }}
      runtimeClassName: {{ . | quote }}
      {{- end }}
      containers:
        - name: triton
          image: {{ include "screenmine.image" $this | quote }}
          {{- include "screenmine.container" . | nindent 10 }}
          command:
            - tritonserver
            - --model-repository=/models
            - --grpc-port=8001
            - --grpc-use-ssl=1
            - --grpc-server-cert=/tls/tls.crt
            - --grpc-server-key=/tls/tls.key
            {{- /* For the probes alone: no Service or network policy leads to it. */}}
            - --http-port=8000
            - --allow-metrics=false
          ports:
            - {name: health, containerPort: 8000}
            - {name: grpc, containerPort: 8001}
          startupProbe:
            httpGet: {port: health, path: /v2/health/ready}
            periodSeconds: 5
            failureThreshold: 60
          readinessProbe:
            httpGet: {port: health, path: /v2/health/ready}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {port: health, path: /v2/health/live}
            timeoutSeconds: 5
            failureThreshold: 6
          resources: {{ toJson $resources }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: tls, mountPath: /tls, readOnly: true}
      volumes: {{- include "screenmine.volumes" . | nindent 8 }}
---
{{ include "screenmine.budget" $this }}
{{- end }}

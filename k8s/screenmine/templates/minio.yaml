{{- if not .Values.s3.url }}
{{- $this := list . "minio" }}
apiVersion: v1
kind: Service
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
spec:
  selector: {{- include "screenmine.selector" $this | nindent 4 }}
  ports:
    - {name: s3, port: 9000, targetPort: s3}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "screenmine.metadata" $this | nindent 2 }}
spec:
  replicas: 1
  serviceName: {{ include "screenmine.name" . }}-minio
  selector:
    matchLabels: {{- include "screenmine.selector" $this | nindent 6 }}
  {{- include "screenmine.claim" .Values.s3.storage | nindent 2 }}
  template:
    metadata:
      labels: {{- include "screenmine.selector" $this | nindent 8 }}
    spec:
      {{- include "screenmine.pod" (list . "pods" .Values.s3) | nindent 6 }}
      containers:
        - name: minio
          image: {{ .Values.s3.image | default (include "screenmine.image" $this) | quote }}
          {{- include "screenmine.container" . | nindent 10 }}
          command: [minio, server, --address, ":9000", --certs-dir, /certs, /data]
          env:
            - {name: HOME, value: /tmp}
            - {name: MINIO_UPDATE, value: "off"}
            - {name: MINIO_BROWSER, value: "off"}
            - {name: MINIO_ROOT_USER, {{ include "screenmine.credential" (list . "s3-access-key") }}}
            - {name: MINIO_ROOT_PASSWORD, {{ include "screenmine.credential" (list . "s3-secret-key") }}}
          ports:
            - {name: s3, containerPort: 9000}
          readinessProbe:
            httpGet: {scheme: HTTPS, port: s3, path: /minio/health/ready}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {scheme: HTTPS, port: s3, path: /minio/health/live}
            initialDelaySeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          resources: {{ toJson .Values.s3.resources }}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            - {name: certs, mountPath: /certs, readOnly: true}
      volumes:
        - {name: tmp, emptyDir: {sizeLimit: 1Gi}}
        - name: certs
          secret:
            secretName: {{ include "screenmine.tls" . | quote }}
            defaultMode: 288
            items:
              - {key: tls.crt, path: public.crt}
              - {key: tls.key, path: private.key}
              {{- /* MinIO would otherwise try to make this folder. */}}
              - {key: ca.crt, path: CAs/ca.crt}
{{- end }}

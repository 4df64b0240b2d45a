{{- $image := list . "example" -}}
apiVersion: v1
kind: Pod
metadata:
  {{- include "screenmine.metadata" (list . "test") | nindent 2 }}
    screenmine/role: test
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "screenmine.pod" (list . "store" dict) | nindent 2 }}
  {{- include "screenmine.trust" $image | nindent 2 }}
  restartPolicy: Never
  activeDeadlineSeconds: 600
  containers:
    - name: test
      image: {{ include "screenmine.image" $image | quote }}
      {{- include "screenmine.container" . | nindent 6 }}
      command: [python, /example/mine_example.py, /example/log.csv]
      env:
        - {name: SCREENMINE_SERVER, value: "{{ include "screenmine.host" (list . "gateway") }}:7150"}
        {{- include "screenmine.storeSettings" . | nindent 8 }}
      resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 1Gi}}
      volumeMounts:
        - {name: tmp, mountPath: /tmp}

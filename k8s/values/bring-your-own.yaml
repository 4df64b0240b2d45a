# An example to copy: your own NATS, S3, Secrets, KEDA and Prometheus.
image:
  repository: registry.example.com/screenmine
  pullSecrets: [registry]

settings:
  RETENTION_DAYS: 90
  MAX_RECORDING_BYTES: 20000000000

credentials:
  existingSecret: own-credentials

tls:
  existingSecret: own-tls
  trustedConfigMap: own-authority

nats:
  url: tls://nats.example.com:4222

s3:
  url: https://s3.example.com:9000
  bucket: task-mining

triton:
  enabled: false

keda:
  enabled: true
  endpoint: nats.example.com:8222

podMonitor:
  enabled: true

networkPolicy:
  egress:
    - to:
        - ipBlock: {cidr: 192.0.2.0/24}
      ports:
        - {port: 4222}
        - {port: 9000}

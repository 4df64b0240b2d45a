image:
  # Each service runs REPOSITORY/NAME:TAG, as `make images push-images` leaves them. None is published.
  repository: localhost/screenmine
  # The chart's appVersion, if empty.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# For every service, without the prefix SCREENMINE_, such as RETENTION_DAYS: 30. The schema lists them.
settings: {}

credentials:
  # A Secret with the keys nats-token, s3-access-key and s3-secret-key. If empty, one is generated and kept.
  existingSecret: ""

# That of the pods which reach the store, named RELEASE-store. NATS, MinIO and Triton have another.
serviceAccount:
  annotations: {}

tls:
  # A Secret with tls.crt, tls.key and ca.crt. If empty, an authority and a certificate are generated and kept.
  existingSecret: ""
  # More names for the generated certificate, such as that of a load balancer.
  extraNames: []
  # A ConfigMap whose ca.crt vouches for your own NATS, S3 or Triton. The public authorities are trusted anyway.
  trustedConfigMap: ""

# A service may also have `nodeSelector`, `tolerations`, and the name of another service's `image`.
# With KEDA, a worker has between `replicas` and `maxReplicas`.
services:
  gateway:
    replicas: 2
    resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {memory: 2Gi}}
  detection:
    replicas: 1
    maxReplicas: 8
    resources: {requests: {cpu: 1, memory: 512Mi}, limits: {memory: 4Gi}}
  classification:
    replicas: 1
    maxReplicas: 4
    resources: {requests: {cpu: 100m, memory: 320Mi}, limits: {memory: 1Gi}}
  ocr:
    replicas: 1
    maxReplicas: 4
    resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {memory: 2Gi}}
  discovery:
    replicas: 1
    maxReplicas: 2
    resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 4Gi}}
  features:
    replicas: 1
    maxReplicas: 4
    resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {memory: 4Gi}}
  decisions:
    replicas: 1
    maxReplicas: 4
    resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 2Gi}}
  report:
    replicas: 1
    maxReplicas: 2
    resources: {requests: {cpu: 250m, memory: 384Mi}, limits: {memory: 4Gi}}

# For the pods that name none of their own.
nodeSelector: {}
tolerations: []

# How long a worker may take over the task in hand when told to stop. After that, the task goes to another.
terminationGracePeriodSeconds: 120

nats:
  # Your own NATS with JetStream: tls://HOST:PORT, several with commas. If empty, one is bundled.
  url: ""
  # The bundled nodes, and the copies of each queue.
  replicas: 3
  image: docker.io/library/nats:2.15.3-alpine
  storage: {size: 1Gi, className: ""}
  resources: {requests: {cpu: 50m, memory: 64Mi}, limits: {memory: 512Mi}}

s3:
  # Your own store: https://HOST[:PORT]. If empty, a MinIO of one node is bundled.
  url: ""
  bucket: screenmine
  # If empty, it is taken from the store.
  region: ""
  # For your own store: `keys` from the credentials, `web-identity` (IRSA) or `container` (EKS Pod Identity).
  identity: keys
  # The bundled store's. If empty, REPOSITORY/minio:TAG.
  image: ""
  storage: {size: 100Gi, className: ""}
  resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {memory: 2Gi}}

triton:
  # If false, the workers run the models themselves, on the CPU.
  enabled: true
  # Your own Triton, with the models of deploy/triton: grpcs://HOST:PORT. If empty, one is bundled.
  url: ""
  models: [detector]
  replicas: 1
  gpus: 1
  runtimeClassName: ""
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
  resources: {requests: {cpu: 1, memory: 2Gi}, limits: {memory: 8Gi}}

# The gateway's Service.
service:
  type: ClusterIP
  annotations: {}

# A route from a Gateway of the Kubernetes Gateway API, 1.4 or later.
route:
  enabled: false
  # The Gateway and its HTTPS listener, as a GRPCRoute names them.
  parentRefs: []
  host: ""
  # Where the Gateway's proxies run, for the network policy.
  controllerNamespace: ""
  # With tls.existingSecret: a ConfigMap whose ca.crt vouches for that certificate.
  caConfigMap: ""

ingress:
  enabled: false
  className: ""
  host: ""
  # The Secret with the certificate for `host`.
  tlsSecret: ""
  # The controller must be told that the back end speaks gRPC over TLS.
  annotations: {}
  # Where the controller runs, for the network policy.
  controllerNamespace: ""

keda:
  enabled: false
  # Where KEDA runs, for the network policy.
  namespace: keda
  # Tasks, queued or in hand, for each worker. A job queues two for each, so from 2 on one job never adds a worker.
  lagThreshold: 1
  # Only with your own NATS: its monitoring endpoint, HOST:PORT, and the account of the token.
  endpoint: ""
  https: false
  account: $G

podMonitor:
  enabled: false
  # Where Prometheus runs, for the network policy.
  prometheusNamespace: monitoring
  labels: {}

networkPolicy:
  enabled: true
  # Who may call the gateway, as NetworkPolicy peers: by default, the pods of this namespace.
  clients:
    - podSelector: {}
  # Who may call a stage's own gRPC service.
  stageClients: []
  # Egress rules by which the services reach your own NATS, S3 or Triton.
  egress: []
  dns:
    - to:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}
      ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}

# Everything on one machine: `make compose`. The containers talk in plain text, on a network with no way out.
# Only the gateway, and MinIO for backups, are published, and only on loopback.
name: screenmine

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  restart: unless-stopped
  networks: [inside]
  logging: {driver: local}

x-service: &service
  <<: *confined
  depends_on: [nats, minio]
  stop_grace_period: 2m
  environment:
    SCREENMINE_ALLOW_PLAINTEXT: "true"
    SCREENMINE_LISTEN: 0.0.0.0:7150
    SCREENMINE_METRICS_LISTEN: 0.0.0.0:7151
    SCREENMINE_NATS_URL: nats://nats:4222
    SCREENMINE_NATS_TOKEN: ${SCREENMINE_NATS_TOKEN:?run make compose}
    SCREENMINE_S3_URL: http://minio:9000
    SCREENMINE_S3_ACCESS_KEY: ${SCREENMINE_S3_ACCESS_KEY:?run make compose}
    SCREENMINE_S3_SECRET_KEY: ${SCREENMINE_S3_SECRET_KEY:?run make compose}
    SCREENMINE_OCR_URL: grpc://ocr:7150
    SCREENMINE_TRITON_URL: grpc://triton:8001
    SCREENMINE_RETENTION_DAYS: ${SCREENMINE_RETENTION_DAYS:-}
  healthcheck:
    test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/7150"]
    interval: 5s
    start_period: 2m

x-triton: &triton
  <<: *confined
  build: {context: .., dockerfile: docker/Dockerfile, target: triton}
  entrypoint: [tritonserver, --model-repository=/models, --http-address=127.0.0.1, --allow-metrics=false]
  networks:
    inside: {aliases: [triton]}
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8000/v2/health/ready"]
    interval: 5s
    start_period: 5m

services:
  gateway:
    <<: *service
    build: {context: .., dockerfile: docker/Dockerfile, target: gateway}
    command: [screenmine, serve, gateway]
    networks: [inside, published]
    ports: ["127.0.0.1:7150:7150"]
  detection:
    <<: *service
    build: {context: .., dockerfile: docker/Dockerfile, target: detection}
    command: [screenmine, serve, detection]
  classification:
    <<: *service
    build: {context: .., dockerfile: docker/Dockerfile, target: classification}
    command: [screenmine, serve, classification]
  ocr:
    <<: *service
    build: {context: .., dockerfile: docker/Dockerfile, target: ocr}
    command: [screenmine, serve, ocr]
  discovery:
    <<: *service
    build: {context: .., dockerfile: docker/Dockerfile, target: discovery}
    command: [screenmine, serve, discovery]
  features:
    <<: *service
    build: {context: .., dockerfile: docker/Dockerfile, target: features}
    command: [screenmine, serve, features]
  decisions:
    <<: *service
    build: {context: .., dockerfile: docker/Dockerfile, target: decisions}
    command: [screenmine, serve, decisions]
  report:
    <<: *service
    build: {context: .., dockerfile: docker/Dockerfile, target: report}
    command: [screenmine, serve, report]

  # These two run as root, who owns the new volumes, but with no capabilities.
  nats:
    <<: *confined
    image: ${NATS_IMAGE:-docker.io/library/nats:2.15.3-alpine}
    entrypoint: [nats-server, --config, /config/nats.conf]
    environment:
      # NATS parses a variable's value, and would take a token that starts with a digit for a number.
      QUOTED_TOKEN: "'${SCREENMINE_NATS_TOKEN:?run make compose}'"
    volumes: ["./nats:/config:ro", "nats:/data"]
  minio:
    <<: *confined
    build: {context: .., dockerfile: docker/Dockerfile, target: minio, args: {MINIO_IMAGE: "${MINIO_IMAGE:-own-minio}"}}
    user: "0:0"
    entrypoint: [minio, server, --address, ":9000", /data]
    environment:
      HOME: /tmp
      MINIO_UPDATE: "off"
      MINIO_BROWSER: "off"
      MINIO_ROOT_USER: ${SCREENMINE_S3_ACCESS_KEY:?run make compose}
      MINIO_ROOT_PASSWORD: ${SCREENMINE_S3_SECRET_KEY:?run make compose}
    volumes: ["minio:/data"]
    networks: [inside, published]
    ports: ["127.0.0.1:7159:9000"]

  triton-cpu:
    <<: *triton
    profiles: [cpu]
  triton-gpu:
    <<: *triton
    profiles: [gpu]
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: 1, capabilities: [gpu]}

networks:
  inside: {internal: true}
  # A port cannot be published from an internal network.
  published:

volumes:
  nats:
  minio:

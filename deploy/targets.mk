# The deployments of docs/deploy.md.
.PHONY: images push-images compose compose-down check-deploy

ENGINE ?= docker
REPOSITORY ?= localhost/screenmine
TAG ?= $(shell sed -n 's/^appVersion: //p' k8s/screenmine/Chart.yaml)
IMAGES ?= gateway detection classification ocr discovery features decisions report example triton minio
PROFILE ?= cpu
COMPOSE := docker compose --env-file .local/compose.env --file deploy/compose.yaml

## Build $(REPOSITORY)/NAME:$(TAG) for each of IMAGES.
images:
	set -e; for name in $(IMAGES); do \
	  $(ENGINE) build --file docker/Dockerfile --target $$name --tag $(REPOSITORY)/$$name:$(TAG) $(BUILD_ARGS) .; done

push-images:
	set -e; for name in $(IMAGES); do $(ENGINE) push $(REPOSITORY)/$$name:$(TAG); done

## Build and start everything in containers. PROFILE=gpu gives Triton a GPU.
compose:
	deploy/compose-secrets.sh .local/compose.env
	$(COMPOSE) --profile $(PROFILE) up --build --detach --wait

compose-down:
	$(COMPOSE) --profile cpu --profile gpu down

## Needs root, for network namespaces and buildah. ARGS="-k 'not images'" leaves out the slow part.
check-deploy: setup .venv-paddle/installed
	deploy/install-servers.sh nats-server minio tritonserver
	deploy/install-tools.sh
	$(BIN)/pytest tests/deploy --timeout 3600 $(ARGS)

# One target for each service, `example` for `helm test`, `triton` and `minio`. The context is the repository's root.
ARG BASE=docker.io/library/python:3.14-slim-trixie
ARG TRITON_BASE=nvcr.io/nvidia/tritonserver:26.10-py3
ARG MICROMAMBA_BASE=docker.io/mambaorg/micromamba:2
# Another MinIO image, or else the stage that installs conda-forge's build.
ARG MINIO_IMAGE=own-minio

FROM ${BASE} AS python
RUN useradd --uid 10001 --home-dir /tmp --no-create-home screenmine \
 && python3 -m venv --without-pip /opt/screenmine
# /tmp is the one folder that a service writes to.
ENV PATH=/opt/screenmine/bin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/tmp

# pip, the compiler of the protos and the wheels lie in /build, which the later stages only mount.
FROM python AS builder
COPY requirements/build.txt /source/
RUN python3 -m venv /build && /build/bin/pip install --quiet --no-cache-dir --require-hashes -r /source/build.txt
COPY docker/install /build/

FROM builder AS package
COPY pyproject.toml hatch_build.py LICENSE /source/
COPY protos /source/protos
COPY services /source/services
RUN cd /source && /build/bin/hatchling build --target wheel && /build/install --no-deps dist/*.whl

FROM package AS code
RUN rm -r /opt/screenmine/lib/*/site-packages/screenmine/models

FROM builder AS wheels
COPY requirements/services.txt /source/
RUN /build/bin/pip wheel --quiet --no-cache-dir --no-deps --require-hashes -r /source/services.txt -w /build/wheels

# PaddleOCR needs an older NumPy and another OpenCV, so it has a lock of its own.
FROM builder AS ocr-wheels
COPY requirements/services-paddleocr.txt /source/
RUN /build/bin/pip wheel --quiet --no-cache-dir --no-deps --require-hashes -r /source/services-paddleocr.txt -w /build/wheels

# Each of these three stages is a layer that several services share. Our own code, which changes most often, comes last.
FROM python AS server
RUN --mount=type=bind,from=wheels,source=/build,target=/build /build/install \
    grpcio grpcio-health-checking grpcio-reflection grpcio-status minio nats-py prometheus-client \
    numpy platformdirs protobuf pydantic pydantic-settings rapidfuzz typer

FROM server AS vision
RUN --mount=type=bind,from=wheels,source=/build,target=/build /build/install opencv-python-headless

FROM vision AS inference
RUN --mount=type=bind,from=wheels,source=/build,target=/build /build/install onnxruntime 'tritonclient[grpc]'

FROM inference AS gateway
RUN --mount=type=bind,from=wheels,source=/build,target=/build /build/install babel cachetools pillow pyspng xxhash
COPY --from=package /opt/screenmine /opt/screenmine
USER 10001:10001
CMD ["screenmine", "serve", "gateway"]

FROM inference AS detection
RUN --mount=type=bind,from=wheels,source=/build,target=/build /build/install pillow pyspng xxhash
COPY --from=package /opt/screenmine /opt/screenmine
USER 10001:10001
CMD ["screenmine", "serve", "detection"]

FROM inference AS classification
COPY --from=package /opt/screenmine /opt/screenmine
USER 10001:10001
CMD ["screenmine", "serve", "classification"]

# It also has the gateway's libraries, to serve as a gateway that needs no other service for PaddleOCR.
FROM server AS ocr
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends libgl1 libglib2.0-0t64 \
 && rm -r /var/lib/apt/lists/*
RUN --mount=type=bind,from=ocr-wheels,source=/build,target=/build /build/install \
    huggingface-hub onnxruntime paddleocr pyyaml 'tritonclient[grpc]' \
    babel cachetools pillow pyspng xxhash
COPY --from=package /opt/screenmine /opt/screenmine
# A pod has no way to the hub, so the weights are fetched now, unless docker/weights holds them.
COPY docker/weights /opt/weights
RUN test -e /opt/weights/inference.onnx || HF_HUB_DISABLE_TELEMETRY=1 python -c \
    "from huggingface_hub import hf_hub_download as get; from screenmine.ocr import paddle as p; \
[get(p.REPOSITORY, name, revision=p.REVISION, local_dir='/opt/weights') for name in (p.SETTINGS, p.WEIGHTS)]" \
 && chmod -R a+rX /opt/weights
ENV SCREENMINE_PADDLEOCR_WEIGHTS=/opt/weights HF_HUB_OFFLINE=1
USER 10001:10001
CMD ["screenmine", "serve", "ocr"]

FROM server AS discovery
COPY --from=code /opt/screenmine /opt/screenmine
USER 10001:10001
CMD ["screenmine", "serve", "discovery"]

FROM server AS features
RUN --mount=type=bind,from=wheels,source=/build,target=/build /build/install babel
COPY --from=code /opt/screenmine /opt/screenmine
USER 10001:10001
CMD ["screenmine", "serve", "features"]

FROM server AS decisions
RUN --mount=type=bind,from=wheels,source=/build,target=/build /build/install scikit-learn scipy
COPY --from=code /opt/screenmine /opt/screenmine
USER 10001:10001
CMD ["screenmine", "serve", "decisions"]

FROM vision AS report
RUN --mount=type=bind,from=wheels,source=/build,target=/build /build/install jinja2 pillow pyspng
COPY --from=code /opt/screenmine /opt/screenmine
USER 10001:10001
CMD ["screenmine", "serve", "report"]

FROM server AS example
RUN --mount=type=bind,from=wheels,source=/build,target=/build /build/install \
    babel openpyxl python-dateutil
COPY --from=code /opt/screenmine /opt/screenmine
COPY examples/unsubscribe /example
COPY deploy/mine_example.py /example/
USER 10001:10001
CMD ["python", "/example/mine_example.py", "/example/log.csv"]

FROM ${TRITON_BASE} AS triton
COPY deploy/triton/detector/config.pbtxt /models/detector/
COPY deploy/triton/classifier/config.pbtxt /models/classifier/
COPY deploy/triton/reader/config.pbtxt /models/reader/
COPY services/screenmine/models/detector.onnx /models/detector/1/model.onnx
COPY services/screenmine/models/classifier.onnx /models/classifier/1/model.onnx
COPY services/screenmine/models/reader.onnx /models/reader/1/model.onnx
ENV HOME=/tmp
USER 10001:10001
CMD ["tritonserver", "--model-repository=/models"]

# MinIO's makers no longer publish an image. The program is one static file, under the AGPL, and none of our code is beside it.
FROM ${MICROMAMBA_BASE} AS minio-package
USER root
RUN micromamba create --quiet --yes --root-prefix /conda --prefix /minio --override-channels --channel conda-forge minio-server \
 && cp -r "$(find /conda/pkgs -path '*/minio-server-*/info/licenses' -type d)" /minio/licenses

FROM python AS own-minio
COPY --from=minio-package /minio/bin/minio /usr/local/bin/
COPY --from=minio-package /minio/licenses /usr/local/share/doc/minio
USER 10001:10001
CMD ["minio", "server", "/data"]

FROM ${MINIO_IMAGE} AS minio

# One target for each service, `example` for `helm test`, and `triton`. The context is the repository's root.
ARG BASE=docker.io/library/debian:bookworm-slim
ARG TRITON_BASE=nvcr.io/nvidia/tritonserver:24.10-py3

FROM ${BASE} AS python
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends python3 ca-certificates \
 && rm -r /var/lib/apt/lists/* \
 && useradd --uid 10001 --home-dir /tmp --no-create-home screenmine
# /tmp is the one folder that a service writes to.
ENV PATH=/opt/screenmine/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/tmp

# pip and the protobuf compiler stay behind in this stage.
FROM python AS builder
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends python3-venv
COPY requirements/build.txt /source/
RUN python3 -m venv /build \
 && /build/bin/pip install --quiet --no-cache-dir --require-hashes -r /source/build.txt \
 && python3 -m venv --without-pip /opt/screenmine
ENV INSTALL="/build/bin/pip --python /opt/screenmine install --quiet --no-cache-dir --no-deps"

FROM builder AS wheel
COPY pyproject.toml hatch_build.py LICENSE /source/
COPY protos /source/protos
COPY services /source/services
RUN cd /source && /build/bin/hatchling build --target wheel \
 && $INSTALL dist/*.whl

FROM builder AS libraries
COPY requirements/services.txt /source/
RUN $INSTALL --require-hashes -r /source/services.txt

# PaddleOCR pins older versions of NumPy and OpenCV, so it cannot be laid over the libraries above.
FROM builder AS ocr-libraries
COPY requirements/services-paddleocr.txt /source/
RUN $INSTALL --require-hashes -r /source/services-paddleocr.txt

FROM python AS runtime
COPY --from=libraries /opt/screenmine /opt/screenmine
COPY --from=wheel /opt/screenmine /opt/screenmine
USER 10001:10001

FROM runtime AS gateway
CMD ["screenmine", "serve", "gateway"]

FROM runtime AS detection
CMD ["screenmine", "serve", "detection"]

FROM runtime AS classification
CMD ["screenmine", "serve", "classification"]

FROM runtime AS discovery
CMD ["screenmine", "serve", "discovery"]

FROM runtime AS features
CMD ["screenmine", "serve", "features"]

FROM runtime AS decisions
CMD ["screenmine", "serve", "decisions"]

FROM runtime AS report
CMD ["screenmine", "serve", "report"]

FROM runtime AS example
COPY examples/unsubscribe /example
COPY deploy/mine_example.py /example/
CMD ["python", "/example/mine_example.py", "/example/log.csv"]

FROM python AS ocr
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends libgl1 libglib2.0-0 \
 && rm -r /var/lib/apt/lists/*
COPY --from=ocr-libraries /opt/screenmine /opt/screenmine
COPY --from=wheel /opt/screenmine /opt/screenmine
# A pod has no way to the hub, so the weights are fetched now, unless docker/weights holds them.
COPY docker/weights /opt/weights
RUN test -e /opt/weights/inference.onnx || HF_HUB_DISABLE_TELEMETRY=1 python -c \
    "from huggingface_hub import hf_hub_download as get; from screenmine.ocr import paddle as p; \
[get(p.REPOSITORY, name, local_dir='/opt/weights') for name in (p.SETTINGS, p.WEIGHTS)]" \
 && chmod -R a+rX /opt/weights
ENV SCREENMINE_PADDLEOCR_WEIGHTS=/opt/weights HF_HUB_OFFLINE=1
USER 10001:10001
CMD ["screenmine", "serve", "ocr"]

# The models in deploy/triton are links, which a build does not follow.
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

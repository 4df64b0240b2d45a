"""Reads a robot's lines of text as a job would: what needs PaddleOCR goes to the OCR service."""

from typing import Any

import grpc

from screenmine.cluster.errors import OutageError
from screenmine.cluster.gate import Caller
from screenmine.cluster.settings import ServiceSettings
from screenmine.cluster.transport import MESSAGE_LIMITS, channel_options, check_plaintext
from screenmine.errors import InputError
from screenmine.runtime import tasks
from screenmine.runtime.workspace import Workspace
from screenmine.v1.crops_pb2 import Classes, Crops, Texts
from screenmine.v1.stage_services_pb2 import ReadRequest
from screenmine.v1.stage_services_pb2_grpc import OcrServiceStub

TIMEOUT_SECONDS = 120


class Reader:
    def __init__(self, settings: ServiceSettings) -> None:
        self._service = _connect(settings.ocr_url, settings) if settings.ocr_url else None

    def read(self, caller: Caller, work: Workspace, crops: Crops, classes: Classes) -> Texts:
        from screenmine import ocr

        method = work.job.options.methods.ocr
        if self._service is None or method == "builtin" or not crops.crops:
            return tasks.read(work, crops, classes)
        if method == "paddleocr":
            return _ask(self._service, caller, ReadRequest(crops=crops, classes=classes, ocr=method))
        # Most calls have no line that our own reader is unsure of, and so do not depend on the service.
        texts = ocr.read(work.networks("reader"), crops, classes, "builtin")
        if unsure := [index for index, unread in enumerate(texts.unread) if unread]:
            request = ReadRequest(ocr=method)
            request.crops.crops.extend(crops.crops[index] for index in unsure)
            request.classes.types.extend(classes.types[index] for index in unsure)
            again = _ask(self._service, caller, request)
            for index, text, unread in zip(unsure, again.texts, again.unread, strict=True):
                texts.texts[index], texts.unread[index] = text, unread
        return texts


def _connect(url: str, settings: ServiceSettings) -> Any:
    scheme, _, address = url.partition("://")
    options = [*channel_options(address), *MESSAGE_LIMITS]
    if scheme == "grpcs":
        authority = grpc.ssl_channel_credentials(settings.ca_file.read_bytes() if settings.ca_file else None)
        channel = grpc.secure_channel(address, authority, options)
    else:
        check_plaintext(url, settings.allow_plaintext)
        channel = grpc.insecure_channel(address, options)
    return OcrServiceStub(channel)  # type: ignore[no-untyped-call]


def _ask(service: Any, caller: Caller, request: ReadRequest) -> Texts:
    try:
        texts: Texts = service.Read(request, TIMEOUT_SECONDS, [("authorization", f"Bearer {caller.secret}")])
    except grpc.RpcError as error:
        if error.code() == grpc.StatusCode.INVALID_ARGUMENT:
            raise InputError(error.details()) from error
        raise OutageError(f"the OCR service answers {error.code().name}: {error.details()}") from error
    return texts

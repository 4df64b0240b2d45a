"""Each stage's own gRPC contract.

A call's inputs are stored, in memory, where a job's earlier tasks would have left them. The job's own task
then runs. What is no task of a job, such as applying what was learnt, is one call of the stage.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import override

from screenmine.cluster.checks import blaming
from screenmine.cluster.context import Context
from screenmine.cluster.gate import Caller
from screenmine.cluster.rpc import Services
from screenmine.errors import InputError
from screenmine.runtime import routines
from screenmine.runtime.methods import CHOICES, choose
from screenmine.runtime.tasks import perform
from screenmine.runtime.workspace import Workspace
from screenmine.v1 import job_pb2 as jobs
from screenmine.v1 import stage_services_pb2 as pb
from screenmine.v1 import stage_services_pb2_grpc as stubs
from screenmine.v1.crops_pb2 import Classes, Crops, Detections, Inventory, Texts
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.fields_pb2 import Extraction
from screenmine.v1.job_pb2 import Chunk, JobOptions, JobSpec, Result, ScreenshotDigest, Subjects, Task
from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Discovery
from screenmine.v1.routine_pb2 import Methods
from screenmine.v1.screen_pb2 import Reading
from screenmine.v1.table_pb2 import Table

ONLY = "0"
"""The name of a call's one chunk or batch."""


class _Stage:
    def __init__(self, context: Context) -> None:
        self._context = context

    @contextmanager
    def _job(
        self,
        options: JobOptions | None = None,
        log: Log | None = None,
        files: Sequence[tuple[str, bytes]] = (),
    ) -> Iterator[Workspace]:
        """A job with nothing stored yet, whose one chunk has the files."""
        digests = [ScreenshotDigest(name=name, sha256=str(place)) for place, (name, _) in enumerate(files)]
        job = JobSpec(log=log, options=options, chunks=[Chunk(key=ONLY, screenshots=digests)])
        for stage in CHOICES:
            setattr(job.options.methods, stage, choose(stage, getattr(job.options.methods, stage)))
        with blaming("the request"):
            networks, settings = self._context.networks, self._context.settings
            yield Workspace(job, {}, lambda each: files[int(each.sha256)][1], networks, settings)


class Detection(_Stage, stubs.DetectionServiceServicer):
    @override
    def Detect(self, request: pb.DetectRequest, _: Caller) -> Detections:
        files = [(each.name, each.content) for each in request.screenshots]
        with self._job(JobOptions(methods=Methods(detector=request.detector)), files=files) as work:
            perform(work, Task(kind=jobs.TASK_KIND_DETECT, subject=ONLY))
            return work.load(work.keys.detections(ONLY), Detections)

    @override
    def Gather(self, request: pb.GatherRequest, _: Caller) -> pb.GatherResponse:
        with self._job() as work:
            del work.job.chunks[:]
            work.job.chunks.extend(Chunk(key=name) for name in _numbers(request.chunks))
            for chunk, detections in zip(work.job.chunks, request.chunks, strict=True):
                work.save(work.keys.detections(chunk.key), detections)
            perform(work, Task(kind=jobs.TASK_KIND_GATHER))
            return pb.GatherResponse(
                inventory=work.load(work.keys.inventory, Inventory),
                batches=[
                    work.load(work.keys.crops(batch), Crops) for batch in work.listed(work.keys.batches)
                ],
            )

    @override
    def Assemble(self, request: pb.AssembleRequest, _: Caller) -> Reading:
        with self._job(JobOptions(methods=Methods(detector=request.detector))) as work:
            work.save(work.keys.inventory, request.inventory)
            work.save(work.keys.batches, Subjects(names=(batches := _numbers(request.classes))))
            for batch, classes, texts in zip(batches, request.classes, request.texts, strict=True):
                work.save(work.keys.classes(batch), classes)
                work.save(work.keys.texts(batch), texts)
            perform(work, Task(kind=jobs.TASK_KIND_ASSEMBLE))
            return work.reading


class Classification(_Stage, stubs.ClassificationServiceServicer):
    @override
    def Classify(self, request: pb.ClassifyRequest, _: Caller) -> Classes:
        with self._job() as work:
            work.save(work.keys.crops(ONLY), request.crops)
            perform(work, Task(kind=jobs.TASK_KIND_CLASSIFY, subject=ONLY))
            return work.load(work.keys.classes(ONLY), Classes)


class Ocr(_Stage, stubs.OcrServiceServicer):
    @override
    def Read(self, request: pb.ReadRequest, _: Caller) -> Texts:
        with self._job(JobOptions(methods=Methods(ocr=request.ocr))) as work:
            work.save(work.keys.crops(ONLY), request.crops)
            work.save(work.keys.classes(ONLY), request.classes)
            perform(work, Task(kind=jobs.TASK_KIND_READ, subject=ONLY))
            return work.load(work.keys.texts(ONLY), Texts)


class Discoverer(_Stage, stubs.DiscoveryServiceServicer):
    @override
    def Discover(self, request: pb.DiscoverRequest, _: Caller) -> Discovery:
        from screenmine import discovery

        with self._job(JobOptions(corrections=request.corrections), _numbered(request.log)) as work:
            work.save(work.keys.reading, request.reading)
            if request.HasField("process"):
                return discovery.apply(request.process, work.aligned[0], work.screens, request.corrections)
            perform(work, Task(kind=jobs.TASK_KIND_DISCOVER))
            return work.discovery


class Features(_Stage, stubs.FeaturesServiceServicer):
    @override
    def Extract(self, request: pb.ExtractRequest, _: Caller) -> Extraction:
        from screenmine import features

        activity = request.form.activity if request.HasField("form") else request.activity
        if activity not in {each.id for each in request.discovery.process.activities}:
            raise InputError(f"the discovery has no activity {activity!r}")
        with self._job(
            JobOptions(methods=Methods(features=request.features)), _numbered(request.log)
        ) as work:
            work.save(work.keys.reading, request.reading)
            work.save(work.keys.discovery, request.discovery)
            if request.HasField("form"):
                table = features.apply(request.form, work.discovery, work.aligned[0], work.screens)
                return Extraction(form=request.form, table=table)
            perform(work, Task(kind=jobs.TASK_KIND_EXTRACT, subject=activity))
            return work.load(work.keys.extraction(activity), Extraction)

    @override
    def Tabulate(self, request: pb.TabulateRequest, _: Caller) -> Table:
        from screenmine import features

        wanted = request.tree.features if request.HasField("tree") else None
        with blaming("the request"):
            return features.tabulate(request.decision, request.discovery, dict(request.extended_log), wanted)


class Decisions(_Stage, stubs.DecisionsServiceServicer):
    @override
    def Learn(self, request: pb.LearnRequest, _: Caller) -> Decision:
        from screenmine import decisions

        with blaming("the request"):
            return decisions.fit(request.table, choose("learner", request.learner), request.corrections)

    @override
    def Decide(self, request: pb.DecideRequest, _: Caller) -> pb.DecideResponse:
        from screenmine import decisions

        with blaming("the request"):
            return pb.DecideResponse(answers=decisions.apply(request.tree, request.table))


class Report(_Stage, stubs.ReportServiceServicer):
    @override
    def Render(self, request: pb.RenderRequest, _: Caller) -> pb.RenderResponse:
        options = JobOptions(methods=request.methods, corrections=request.corrections, report=request.options)
        with self._job(options, _numbered(request.log), list(request.screenshots.items())) as work:
            work.job.warnings.extend(request.warnings)
            work.save(work.keys.reading, request.reading)
            work.save(work.keys.discovery, request.discovery)
            activities = [each.id for each in request.discovery.process.activities]
            work.save(
                work.keys.activities, Subjects(names=filter(request.extended_log.__contains__, activities))
            )
            forms = {form.activity: form for form in request.forms}
            for activity, table in request.extended_log.items():
                work.save(work.keys.extraction(activity), Extraction(form=forms.get(activity), table=table))
            work.save(work.keys.points, Subjects(names=[decision.id for decision in request.decisions]))
            for decision, table in zip(request.decisions, request.tables, strict=True):
                work.save(work.keys.decision(decision.id), decision)
                work.save(work.keys.table(decision.id), table)
            perform(work, Task(kind=jobs.TASK_KIND_REPORT))
            files = work.load(work.keys.result, Result).files
            if not forms:
                del files[routines.FILE]
            return pb.RenderResponse(files=files)


SERVICERS: Mapping[str, tuple[type[_Stage], Callable[..., None]]] = {
    "detection": (Detection, stubs.add_DetectionServiceServicer_to_server),
    "classification": (Classification, stubs.add_ClassificationServiceServicer_to_server),
    "ocr": (Ocr, stubs.add_OcrServiceServicer_to_server),
    "discovery": (Discoverer, stubs.add_DiscoveryServiceServicer_to_server),
    "features": (Features, stubs.add_FeaturesServiceServicer_to_server),
    "decisions": (Decisions, stubs.add_DecisionsServiceServicer_to_server),
    "report": (Report, stubs.add_ReportServiceServicer_to_server),
}


def services(name: str, context: Context) -> Services:
    servicer, add = SERVICERS[name]
    return {f"screenmine.v1.{name.title()}Service": partial(add, servicer(context))}


def _numbers(things: Sequence[object]) -> list[str]:
    return [str(number) for number in range(len(things))]


def _numbered(log: Log) -> Log:
    """As an upload does, since the stages find an event by its row."""
    for row, event in enumerate(log.events):
        event.row = row
    return log

"""Each kind of task loads its inputs, calls its stage and stores the output.

A stage is imported by its own tasks, so that a process pays only for the stages that it runs.
"""

from collections.abc import Callable
from typing import cast

from google.protobuf import json_format

from screenmine.runtime import routines, sealing
from screenmine.runtime.inference import model_version
from screenmine.runtime.keys import digest
from screenmine.runtime.workspace import Workspace
from screenmine.v1 import job_pb2 as pb
from screenmine.v1.crops_pb2 import Classes, Crops, Detections, Inventory, Texts
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.job_pb2 import Result, Subjects, Task
from screenmine.v1.routine_pb2 import Routine
from screenmine.v1.table_pb2 import Table


def perform(work: Workspace, task: Task) -> None:
    TASKS[task.kind](work, task.subject)


def classify(work: Workspace, crops: Crops) -> Classes:
    from screenmine import classification

    return classification.classify(work.networks("classifier"), crops)


def read(work: Workspace, crops: Crops, classes: Classes) -> Texts:
    from screenmine import ocr

    method, weights = cast(ocr.Method, work.job.options.methods.ocr), work.settings.paddleocr_weights
    return ocr.read(work.networks("reader"), crops, classes, method, weights)


def wants_paddleocr(work: Workspace) -> bool:
    """Whether lines were left unread that PaddleOCR was never shown."""
    return (
        work.job.options.methods.ocr == "auto"
        and "paddleocr" not in work.reading.models["ocr"]
        and any(any(screen.unread) for screen in work.reading.screens)
    )


def _detect(work: Workspace, chunk: str) -> None:
    from screenmine import detection

    screenshots = next(each.screenshots for each in work.job.chunks if each.key == chunk)
    images = ((each.name, None if each.problem else work.screenshot(each)) for each in screenshots)
    found = detection.detect(work.networks("detector"), images, work.job.options.methods.detector)
    for screen, screenshot in zip(found.screens, screenshots, strict=True):
        screen.problem = screenshot.problem or screen.problem
    work.save(work.keys.detections(chunk), found)


def _gather(work: Workspace, _: str) -> None:
    from screenmine import detection

    batches = Subjects()

    def keep(crops: Crops) -> None:
        content = crops.SerializeToString()
        batches.names.append(digest(content))
        work.store[work.keys.crops(batches.names[-1])] = content

    chunks = (work.load(work.keys.detections(chunk.key), Detections) for chunk in work.job.chunks)
    work.save(work.keys.inventory, detection.distinct(chunks, keep))
    work.save(work.keys.batches, batches)


def _classify(work: Workspace, batch: str) -> None:
    work.save(work.keys.classes(batch), classify(work, work.load(work.keys.crops(batch), Crops)))


def _read(work: Workspace, batch: str) -> None:
    crops, classes = work.load(work.keys.crops(batch), Crops), work.load(work.keys.classes(batch), Classes)
    work.save(work.keys.texts(batch), read(work, crops, classes))


def _assemble(work: Workspace, _: str) -> None:
    from screenmine import detection

    batches = work.listed(work.keys.batches)
    classes = [work.load(work.keys.classes(batch), Classes) for batch in batches]
    texts = [work.load(work.keys.texts(batch), Texts) for batch in batches]
    reading = detection.assemble(work.load(work.keys.inventory, Inventory), classes, texts)
    detector = work.job.options.methods.detector
    reading.models.update(
        detection=model_version("detector") if detector == "model" else detector,
        classification=model_version("classifier"),
        ocr=", ".join(sorted({model for batch in texts for model in batch.models})),
    )
    work.save(work.keys.reading, reading)


def _discover(work: Workspace, _: str) -> None:
    from screenmine import discovery

    found = discovery.discover(work.aligned[0], work.screens, work.job.options.corrections)
    process = found.process
    work.save(work.keys.discovery, found)
    work.save(
        work.keys.activities, Subjects(names=[each.id for each in process.activities if not each.aside])
    )
    work.save(work.keys.points, Subjects(names=[point.id for point in process.decision_points]))


def _extract(work: Workspace, activity: str) -> None:
    from screenmine import features

    method = work.job.options.methods.features
    extraction = features.extract(activity, work.discovery, work.aligned[0], work.screens, method)
    work.save(work.keys.extraction(activity), extraction)


def _decide(work: Workspace, point: str) -> None:
    from screenmine import decisions, features
    from screenmine.changes.choices import for_decision

    options = work.job.options
    table = features.tabulate(point, work.discovery, work.extended_log)
    wanted = for_decision(options.corrections, work.job.log, work.discovery, table)
    decision = decisions.fit(table, options.methods.learner, wanted)
    work.save(work.keys.table(point), table)
    work.save(work.keys.decision(point), decision)


def _report(work: Workspace, _: str) -> None:
    from screenmine import discovery, ocr, report, steps
    from screenmine.report.redaction import tested_values

    job = work.job
    learnt = [work.load(work.keys.decision(point), Decision) for point in work.listed(work.keys.points)]
    found, decisions = discovery.settle(work.discovery, learnt)
    tables = [work.load(work.keys.table(decision.id), Table) for decision in decisions]
    screenshots = {each.name: each for chunk in job.chunks for each in chunk.screenshots}
    files = report.render(
        work.aligned[0],
        work.reading,
        found,
        work.extended_log,
        tables,
        decisions,
        lambda name: work.screenshot(screenshots[name]),
        job.options.corrections,
        job.options.report,
        [*job.warnings, *work.aligned[1]],
        advice=[ocr.ADVICE] if wants_paddleocr(work) else [],
        procedures=steps.learn(found, decisions, work.aligned[0], work.screens),
    )
    mined = Routine(
        format=routines.FORMAT,
        process=found.process,
        forms=[extraction.form for extraction in work.extractions.values()],
        trees={decision.id: decision.tree for decision in decisions},
        methods=job.options.methods,
        models=work.reading.models,
        procedures=routines.procedures_in(files[routines.STEPS]),
    )
    tested = {
        name for one in decisions for each in one.tree.features for name in tested_values(one.rules, each)
    }
    routine = sealing.sealed(routines.pruned(mined), tested)
    result = Result(
        decisions=decisions, routine=routine, files={**files, routines.FILE: routines.encode(routine)}
    )
    result.cases.extend(found.cases)
    result.variants.extend(found.variants)
    json_format.Parse(files["private/summary.json"], result.summary)
    work.save(work.keys.result, result)


TASKS: dict[int, Callable[[Workspace, str], None]] = {
    pb.TASK_KIND_DETECT: _detect,
    pb.TASK_KIND_GATHER: _gather,
    pb.TASK_KIND_CLASSIFY: _classify,
    pb.TASK_KIND_READ: _read,
    pb.TASK_KIND_ASSEMBLE: _assemble,
    pb.TASK_KIND_DISCOVER: _discover,
    pb.TASK_KIND_EXTRACT: _extract,
    pb.TASK_KIND_DECIDE: _decide,
    pb.TASK_KIND_REPORT: _report,
}

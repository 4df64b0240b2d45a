"""Which service does each kind of task."""

from screenmine.v1 import job_pb2 as pb

QUEUES = {
    pb.TASK_KIND_DETECT: "detection",
    pb.TASK_KIND_GATHER: "detection",
    pb.TASK_KIND_CLASSIFY: "classification",
    pb.TASK_KIND_READ: "ocr",
    pb.TASK_KIND_ASSEMBLE: "detection",
    pb.TASK_KIND_DISCOVER: "discovery",
    pb.TASK_KIND_EXTRACT: "features",
    pb.TASK_KIND_DECIDE: "decisions",
    pb.TASK_KIND_REPORT: "report",
}

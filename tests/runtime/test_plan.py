from itertools import groupby

from hypothesis import given, settings
from hypothesis import strategies as st

from screenmine.runtime.keys import Keys
from screenmine.runtime.plan import ready_tasks
from screenmine.v1 import job_pb2 as pb
from screenmine.v1.job_pb2 import Chunk, JobSpec, Subjects

FINGERPRINTS = {"detection": "d", "classification": "c", "ocr": "o"}


def job_of(name, **fingerprints):
    return JobSpec(
        id=name, chunks=[Chunk(key="one"), Chunk(key="two")], fingerprints=FINGERPRINTS | fingerprints
    )


def carry_out(job, store, choose=lambda tasks: tasks[0]):
    """Stands in for the stages, which find three batches, two activities and one decision point."""
    keys, done = Keys(job), []
    found = {keys.batches: ["a", "b", "c"], keys.activities: ["list", "form"], keys.points: ["after-form"]}
    while tasks := ready_tasks(job, store):
        done.append(task := choose(tasks))
        crops = map(keys.crops, found[keys.batches]) if task.kind == pb.TASK_KIND_GATHER else ()
        store |= {key: Subjects(names=found.get(key)).SerializeToString() for key in (*task.outputs, *crops)}
    return done


def steps(tasks):
    return [(kind, len(list(group))) for kind, group in groupby(task.kind for task in tasks)]


@settings(derandomize=True, max_examples=25)
@given(st.randoms())
def test_each_task_runs_once_and_in_step_whichever_ready_one_goes_first(random):
    done = carry_out(job_of("first"), {}, random.choice)
    assert steps(done) == list(zip(pb.TaskKind.values()[1:], [2, 1, 3, 3, 1, 1, 2, 1, 1], strict=True))


def test_a_second_job_of_the_same_screenshots_starts_at_discovery():
    carry_out(job_of("first"), store := {})
    assert [task.kind for task in ready_tasks(job_of("second"), store)] == [pb.TASK_KIND_DISCOVER]


def test_another_reader_has_only_the_text_read_again():
    carry_out(job_of("first"), store := {})
    assert steps(carry_out(job_of("second", ocr="new"), store))[:2] == [
        (pb.TASK_KIND_READ, 3),
        (pb.TASK_KIND_ASSEMBLE, 1),
    ]


@settings(derandomize=True, max_examples=100)
@given(st.randoms())
def test_whatever_is_lost_of_an_unfinished_reading_is_made_again(random):
    carry_out(job := job_of("first"), whole := {})
    store = {key: value for key, value in whole.items() if key != Keys(job).reading and random.random() < 0.7}
    carry_out(job, store)
    assert store == whole

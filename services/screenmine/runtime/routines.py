"""The routine's file, which holds only what `predict` and the robot need."""

import gzip
import json
import zlib
from collections.abc import Collection
from copy import deepcopy
from pathlib import Path

from google.protobuf import json_format
from google.protobuf.message import DecodeError

from screenmine.errors import InputError
from screenmine.v1.fields_pb2 import Form
from screenmine.v1.routine_pb2 import Routine
from screenmine.v1.steps_pb2 import Procedure

FORMAT = 2
"""`discovery.apply` brings the process of an older format up to date."""
FILE = "routine.pb.gz"
STEPS = "steps.json"


def encode(routine: Routine) -> bytes:
    """Gzip is here for its checksum: a bare message that is cut short may still parse."""
    return gzip.compress(routine.SerializeToString(deterministic=True), mtime=0)


def load(path: Path) -> Routine:
    """The routine of a result folder, or of a routine file."""
    path = path / FILE if path.is_dir() else path
    try:
        routine = Routine.FromString(gzip.decompress(path.read_bytes()))
    except (gzip.BadGzipFile, EOFError, zlib.error, DecodeError) as error:
        raise InputError(f"{path}: is damaged, or is no routine that `screenmine mine` wrote") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; name a folder that `screenmine mine` wrote") from error
    check(routine, str(path))
    return routine


def load_with_private_steps(path: Path) -> Routine:
    """With the fixed texts that only `private/steps.json` has, where a result folder has that."""
    routine, steps = load(path), path / "private" / STEPS
    if steps.is_file():
        try:
            procedures = procedures_in(steps.read_bytes())
        except (json_format.Error, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{steps}: is damaged: {error}") from error
        del routine.procedures[:]
        routine.procedures.extend(procedures)
    return routine


def procedures_in(steps: bytes) -> list[Procedure]:
    """Those of a `steps.json`."""
    return [json_format.ParseDict(each, Procedure()) for each in json.loads(steps)["routines"]]


def check(routine: Routine, name: str) -> None:
    if not 1 <= routine.format <= FORMAT:
        raise InputError(
            f"{name}: is a routine of format {routine.format}, and this release reads 1 to {FORMAT}"
        )


def pruned(mined: Routine) -> Routine:
    """A copy without the fields that no rule tests, and without the names of screens that are set aside."""
    routine = deepcopy(mined)
    features = [feature for tree in routine.trees.values() for feature in tree.features]
    tested = {name for each in features for name in (each.id, each.comparison.left, each.comparison.right)}
    forms = [_pruned_form(form, tested) for form in mined.forms]
    del routine.forms[:]
    routine.forms.extend(form for form in forms if form.probes)
    aside = (activity for activity in routine.process.activities if activity.aside)
    for number, activity in enumerate(aside, 1):
        # No id that is made from a name has an underscore.
        activity.id, activity.name = f"aside_{number}", ""
    return routine


def _pruned_form(mined: Form, tested: Collection[str]) -> Form:
    """Fields and anchors refer to one another by their places, so those that go are emptied."""
    form = deepcopy(mined)
    del form.probes[:]
    form.probes.extend(probe for probe in mined.probes if probe.feature.id in tested)
    read = {probe.field for probe in form.probes}
    for key in set(form.backdrop.left_empty) - read:
        del form.backdrop.left_empty[key]
    for number, family in enumerate(form.families):
        if f"family/{number}" not in read:
            family.Clear()
    captions = {slot.anchor for slot in form.slots}
    for number, anchor in enumerate(form.anchors):
        # Text that comes and goes may be data that recurs, such as a regular customer's name.
        if anchor.optional and number not in captions and f"anchor/{number}" not in read:
            anchor.label = ""
            anchor.ClearField("place")
    for number, choice in enumerate(form.choices):
        if f"choice/{number}" not in read:
            choice.names[:] = [""] * len(choice.names)
    return form

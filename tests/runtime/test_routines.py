import pytest

from screenmine import InputError
from screenmine.runtime import routines
from screenmine.v1.routine_pb2 import Routine

ROUTINE = Routine(format=routines.FORMAT, models={"ocr": "reader"})


def test_a_routine_is_found_by_its_folder_or_its_file(tmp_path):
    (tmp_path / routines.FILE).write_bytes(routines.encode(ROUTINE))
    assert routines.load(tmp_path) == routines.load(tmp_path / routines.FILE) == ROUTINE


def test_a_routine_that_is_cut_short_anywhere_is_refused(tmp_path):
    content = routines.encode(ROUTINE)
    for length in range(len(content)):
        (tmp_path / routines.FILE).write_bytes(content[:length])
        with pytest.raises(InputError, match=routines.FILE):
            routines.load(tmp_path)


def test_a_routine_of_a_later_format_is_refused(tmp_path):
    (tmp_path / routines.FILE).write_bytes(routines.encode(Routine(format=routines.FORMAT + 1)))
    with pytest.raises(InputError, match="format 2"):
        routines.load(tmp_path)

import os

import pytest

from screenmine import InputError
from screenmine.runtime import results

FILES = {"report.html": b"old", "private/decisions/a.csv": b"old"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != results.MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def folder(tmp_path):
    results.write(tmp_path / "result", FILES)
    return tmp_path / "result"


def test_a_result_is_private_to_its_owner(folder):
    assert contents(folder) == FILES
    assert {path.stat().st_mode & 0o777 for path in (folder, *folder.rglob("*"))} == {0o700, 0o600}


def test_a_new_result_replaces_the_whole_of_an_earlier_one(folder):
    results.write(folder, {"report.html": b"new"})
    assert contents(folder.parent) == {"result/report.html": b"new"}


@pytest.mark.parametrize("name", ["notes.txt", "private/decisions/notes.txt", "report.html"])
def test_a_file_that_the_user_added_or_changed_is_never_lost(folder, name):
    (folder / name).write_bytes(b"mine")
    with pytest.raises(InputError, match=name):
        results.write(folder, {"report.html": b"new"})
    assert contents(folder) == FILES | {name: b"mine"}


def test_a_folder_that_only_looks_like_a_result_is_refused(tmp_path):
    (tmp_path / "report.html").touch()
    with pytest.raises(InputError, match=r"holds report\.html"):
        results.check_replaceable(tmp_path)


def test_an_empty_folder_is_used_unless_the_command_runs_in_it(tmp_path, monkeypatch):
    results.check_replaceable(tmp_path)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="name a folder inside it"):
        results.check_replaceable(tmp_path)


def test_a_file_is_no_place_for_a_result(folder):
    with pytest.raises(InputError, match="is a file"):
        results.check_replaceable(folder / "report.html" / "inside")


def test_a_full_disk_leaves_the_earlier_result_and_nothing_else(folder, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        results.write(folder, {"report.html": b"new"})
    assert contents(folder) == FILES
    assert list(folder.parent.iterdir()) == [folder]


def test_no_file_is_written_outside_the_folder(tmp_path):
    with pytest.raises(InputError, match="outside"):
        results.write(tmp_path / "result", {"../../escaped": b""})
    assert list(tmp_path.iterdir()) == []

import os
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from screenmine import InputError
from screenmine.runtime.cache import Cache, erase


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.binary(min_size=1, max_size=40), st.integers(0), st.booleans())
def test_an_entry_that_is_cut_short_or_altered_is_absent(tmp_path_factory, content, place, cut):
    folder = tmp_path_factory.mktemp("cache")
    Cache(folder)["key"] = content
    assert Cache(folder)["key"] == content
    path = Cache(folder).folder / "key"
    stored = bytearray(path.read_bytes())
    place %= len(stored)
    stored[place] ^= 1
    path.write_bytes(stored[:place] if cut else stored)
    assert "key" not in Cache(folder)


def test_only_its_owner_can_read_the_cache(tmp_path):
    cache = Cache(tmp_path)
    cache["key"] = b"a name"
    assert [path.stat().st_mode & 0o777 for path in (cache.folder, cache.folder / "key")] == [0o700, 0o600]


def test_erasing_spares_everything_else_in_the_folder(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    Cache(tmp_path)["key"] = b"x" * 100
    assert erase(tmp_path) >= 100
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
    assert erase(tmp_path) == 0


def test_entries_expire_unless_they_are_used(tmp_path):
    cache = Cache(tmp_path)
    for key in "used", "unused":
        cache[key] = b""
        os.utime(cache.folder / key, (time.time() - 3 * 86_400,) * 2)
    assert cache["used"] == b""
    cache.expire(days=2)
    assert list(cache) == ["used"]


def test_a_place_that_cannot_hold_the_cache_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=r"file.*SCREENMINE_CACHE_DIR"):
        Cache(tmp_path / "file")

import pytest

from screenmine import logs


@pytest.fixture
def write(tmp_path):
    def write(name, content=b"image"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    """Writes a log and reads it."""
    return lambda content, name="log.csv", **options: logs.read(
        [write(name, content)], logs.Options(**options)
    )

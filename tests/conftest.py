import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def _own_settings(tmp_path_factory):
    """No test reaches the server or the cache that the developer's shell names."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("SCREENMINE_")]:
            patch.delenv(name)
        patch.setenv("SCREENMINE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield

import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def _cache(tmp_path_factory):
    os.environ["SLIDE_CACHE"] = str(tmp_path_factory.mktemp("cache"))

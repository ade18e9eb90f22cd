import shutil

import pytest

from ludolog_web.building import pyodide
from tests.needs import need


@pytest.fixture(scope="session")
def runtime(tmp_path_factory):
    """A folder with Pyodide, from npm."""
    need(shutil.which("npm"), "npm")
    folder = tmp_path_factory.mktemp("pyodide")
    for name, data in pyodide.from_npm(folder).items():
        (folder / name).write_bytes(data)
    return folder

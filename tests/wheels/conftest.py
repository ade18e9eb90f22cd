import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def environment(folder, *requirements):
    """Install into a new virtual environment that has no pip, and return its bin folder."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python", "install", "--quiet"]
    subprocess.run([*pip, "--no-compile", *requirements], check=True, cwd=folder)
    return scripts


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Ludolog's wheel, built by way of its source distribution."""
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def installed_wheel(tmp_path_factory, wheel):
    """The bin folder of an environment that holds the wheel and its dependencies, and no pip."""
    return environment(tmp_path_factory.mktemp("wheel-env"), wheel)

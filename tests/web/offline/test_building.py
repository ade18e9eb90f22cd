"""`ludolog web build`. These need no npm: a folder of stand-ins is copied like Pyodide's own."""

import json
import os
import re
import zipfile

import pytest

from ludolog_web.building import packages, pyodide
from tests.command import ok, refused


@pytest.fixture
def stand_in(tmp_path):
    (folder := tmp_path / "runtime").mkdir()
    for name in pyodide.FILES:
        (folder / name).write_text(f'"{pyodide.VERSION}"')
    return folder


def distribution(folder, name, *lines, files=(), game=True):
    """Make a distribution look installed. With `game`, it has Ludolog's entry point."""
    module = name.replace("-", "_")
    (info := folder / f"{module}-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("\n".join([f"Name: {name}", "Version: 1.0", *lines, ""]))
    (info / "LICENSE").write_text(f"The terms of {name}.")
    (info / "direct_url.json").write_text(json.dumps({"url": folder.as_uri()}))
    names = [f"{module}.py", *files]
    for file in names:
        (folder / file).write_text("from ludolog.api import hookimpl\n")
    if game:
        (info / "entry_points.txt").write_text(f"[ludolog]\n{module} = {module}\n")
    names += (f"{info.name}/{file.name}" for file in info.iterdir())
    (info / "RECORD").write_text("".join(f"{file},,\n" for file in names))


def test_pure_plugins_come_with_what_they_need_and_the_others_are_named(
    host, tmp_path, monkeypatch
):
    site = tmp_path / "site-packages"
    needs = "ludolog", "attrs", "words", "colorama; sys_platform == 'win32'", "x; extra == 'dev'"
    distribution(site, "pure", *(f"Requires-Dist: {it}" for it in needs))
    distribution(site, "words", files=["words.txt"], game=False)
    distribution(site, "fast", files=["_fast.cpython-311-x86_64-linux-gnu.so"])
    distribution(site, "arrays", "Requires-Dist: words", "Requires-Dist: numpy")
    distribution(site, "lacking", "Requires-Dist: nowhere")
    distribution(site, "old", "Requires-Python: <3.13")
    distribution(site, "off")
    distribution(site, "broken")
    (site / "broken.py").write_text("1 / 0")
    monkeypatch.syspath_prepend(site)
    host.settings.change(disabled_plugins=("off",))
    gathered = packages.gather(host.catalog)
    assert gathered.left_out == {
        "fast": "fast has compiled code",
        "arrays": "numpy has compiled code",
        "lacking": "nowhere is needed in a browser, and is not installed here",
        "old": "old does not run on Python 3.14",
        "off": "it is switched off",
        "broken": "it does not load",
    }
    tops = {name for name in gathered.loose if "/" not in name}
    assert tops == {"pure.py", "words.py", "words.txt"}
    assert gathered.licences["words 1.0"] == "The terms of words."
    assert not [it for it in gathered.loose.values() if str(tmp_path).encode() in it]


def test_the_site_is_whole_names_no_other_host_and_is_the_same_when_built_again(stand_in, tmp_path):
    def built():
        ok("web", "build", site, "--pyodide", stand_in)
        paths = (it for it in site.rglob("*") if it.is_file())
        return {it.relative_to(site).as_posix(): it.read_bytes() for it in paths}

    site = tmp_path / "deep" / "site"
    files = built()
    listed = json.loads(re.search(rb"const BUILD = (.*);", files["service.js"])[1])
    assert {name or "index.html" for name, *_ in listed["files"]} == files.keys() - {"service.js"}
    texts = b"".join(data for name, data in files.items() if re.search(r"\.(js|html|css)$", name))
    assert set(re.findall(rb"https?://\w[\w.]+", texts)) == {b"http://www.w3.org"}
    for licence in (
        b"Mozilla Public License",
        b"Apache License",
        b"PYTHON SOFTWARE",
        b"SQLAlchemy",
    ):
        assert licence in files["licences.txt"]
    assert not [it for it in zipfile.ZipFile(site / "library.zip").namelist() if ".so" in it[-3:]]
    (site / "CNAME").write_text("kept")
    assert built() == files | {"CNAME": b"kept"}


def test_what_stops_a_build_is_named_and_nothing_is_written(stand_in, tmp_path, monkeypatch):
    site = tmp_path / "site"
    assert "is not empty" in refused("web", "build", tmp_path, "--pyodide", stand_in)
    cause = "Invalid name" if os.name == "nt" else "Not a directory"
    assert cause in refused("web", "build", stand_in / "pyodide.mjs")
    assert "pyodide.mjs: No such file" in refused("web", "build", site, "--pyodide", tmp_path)
    (stand_in / "pyodide.mjs").write_text('"0.29.0"')
    assert "another Pyodide" in refused("web", "build", site, "--pyodide", stand_in)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert re.search("npm, which is not installed.*--pyodide", refused("web", "build", site))
    if os.name == "posix":
        (tmp_path / "npm").write_text("#!/bin/sh\necho no network >&2; exit 1")
        (tmp_path / "npm").chmod(0o755)
        assert "npm did not get Pyodide: no network" in refused("web", "build", site)
        (tmp_path / "npm").write_text(f"#!/bin/sh\necho x > pyodide-{pyodide.VERSION}.tgz")
        assert "it sent another file" in refused("web", "build", site)
    assert not site.exists()

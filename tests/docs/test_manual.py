"""The manual is true: its commands run, its links lead somewhere, its reference is current.

A block marked `sh` is run. One marked `shell` opens a window, serves or installs Ludolog itself,
so its `ludolog` and `make` commands are only parsed.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import reference
from tests.needs import need

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, kind):
    return "".join(re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M))


def pages_with(kind):
    return [
        pytest.param(
            page,
            id=page.stem,
            marks=[pytest.mark.installs] * (kind == "sh" and "plugins install" in script),
        )
        for page in PAGES
        if (script := blocks(page, kind))
    ]


@pytest.mark.parametrize("page", pages_with("sh"))
@pytest.mark.slow
def test_a_pages_commands_run(page, tmp_path, monkeypatch):
    need(shutil.which("bash"), "bash")
    shutil.copytree(ROOT / "plugins" / "extras", tmp_path / "plugins" / "extras")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    script = ["bash", "-exo", "pipefail", "-c", blocks(page, "sh")]
    done = subprocess.run(script, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr[-2000:]


@pytest.mark.parametrize("page", pages_with("shell"))
def test_the_commands_that_cannot_run_here_exist(page):
    commands = dict(reference.commands())
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M)
    for line in blocks(page, "shell").replace("\\\n", "").splitlines():
        words = [w for w in shlex.split(line, comments=True) if not re.match(r"[A-Z_]+=", w)]
        if words[:1] == ["make"]:
            assert words[1] in targets
        elif words[:1] == ["ludolog"] and words[1:] not in ([], ["--no-plugins"]):
            (path,) = [path for path in commands if tuple(words[1 : 1 + len(path)]) == path]
            flags = {flag for parameter in commands[path].params for flag in parameter.opts}
            assert {word for word in words if word.startswith("--")} <= flags


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_page_is_linked_to():
    texts = [page.read_text("utf-8") for page in PAGES]
    assert [p.name for p in PAGES[1:] if not any(f"{p.name})" in text for text in texts)] == []


def test_the_command_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "Run `make docs`."

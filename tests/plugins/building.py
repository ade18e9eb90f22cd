"""Writes wheels by hand, which is far quicker than a build backend."""

import tomllib
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.resources import files
from zipfile import ZIP_DEFLATED, ZipFile

from ludolog.install.installing import WARNING
from tests.command import run
from tests.extras.loading import EXTRAS


def wheel(
    folder, name, version="1.0", contents=(), entry="", needs=(), tag="py3-none-any", more=""
):
    stem = f"{name.replace('-', '_')}-{version}"
    info = f"{stem}.dist-info"
    requires = "".join(f"Requires-Dist: {need}\n" for need in needs)
    texts = {
        **dict(contents),
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        + requires
        + more,
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    if entry:
        texts[f"{info}/entry_points.txt"] = f"[ludolog]\ngame = {entry}\n"
    folder.mkdir(parents=True, exist_ok=True)
    path, record = folder / f"{stem}-{tag}.whl", []
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for file, text in texts.items():
            archive.writestr(file, data := text.encode())
            digest = urlsafe_b64encode(sha256(data).digest()).rstrip(b"=").decode()
            record.append(f"{file},sha256={digest},{len(data)}\n")
        archive.writestr(f"{info}/RECORD", "".join(record) + f"{info}/RECORD,,\n")
    return path


def game_code(game, title="My game"):
    code = (files("ludolog.install") / "template.py").read_text("utf-8")
    return code.replace('"my-game"', repr(game)).replace("My game", title)


def plugin(folder, name, version="1.0", *, code=None, contents=(), needs=(), **options):
    """A wheel `ludolog-NAME` with the game NAME."""
    module = f"ludolog_{name}"
    code = game_code(name, f"{name} {version}") if code is None else code
    contents = {f"{module}.py": code, **dict(contents)}
    needs = ("ludolog", *needs)
    return wheel(folder, f"ludolog-{name}", version, contents, module, needs, **options)


def extra(folder, game):
    """A wheel of one of the extra games."""
    project = tomllib.loads((EXTRAS / game / "pyproject.toml").read_text())["project"]
    module = project["entry-points"]["ludolog"][game]
    contents = {f"{module}.py": (EXTRAS / game / f"{module}.py").read_text("utf-8")}
    summary = f"Summary: {project['description']}\n"
    name, version, needs = project["name"], project["version"], project["dependencies"]
    return wheel(folder, name, version, contents, module, needs, more=summary)


def not_installed(source):
    """Return the one line, after the warning, with which an install must fail."""
    result = run("plugins", "install", source)
    assert result.code != 0, result.out
    warning, reason = result.err.splitlines()
    assert warning == WARNING
    return reason

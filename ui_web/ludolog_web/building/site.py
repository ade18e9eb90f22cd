"""Puts the page, Pyodide and the Python packages together, and writes them."""

import io
import json
import re
import zipfile
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from fonticon_mdi7 import MDI7
from PIL import Image, ImageDraw, ImageFont

from ludolog.api import LudologError, Role
from ludolog.base.files import writing
from ludolog.drawing.svg import hex_colour
from ludolog_web.building.packages import Files, Packages
from ludolog_web.building.pyodide import VERSION
from ludolog_web.page_files import TYPES, page_files

_SERVICE = "service.js"
_FILLED_IN = re.compile(rb"^const BUILD = .*$", re.MULTILINE)
_TYPES = TYPES | {
    "mjs": TYPES["js"],
    "json": "application/json",
    "png": "image/png",
    "txt": "text/plain; charset=utf-8",
    "wasm": "application/wasm",
    "webmanifest": "application/manifest+json",
    "zip": "application/zip",
}
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
_HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="build" content="%s">
<link rel="manifest" href="app.webmanifest">
<link rel="apple-touch-icon" href="icon-192.png">
<title>"""
_RUNTIME = f"""Pyodide {VERSION}, unchanged, is under the Mozilla Public License 2.0. Its source
is at https://github.com/pyodide/pyodide. It is built with Emscripten (MIT), and holds Python (the
PSF licence) and the libraries that Python is built with, among them SQLite (public domain), zlib,
bzip2, XZ, Zstandard, libffi, Expat and mpdecimal. Their notices are at
https://docs.python.org/3.14/license.html.

The Roboto fonts, by Google, and the Material Design Icons, by Pictogrammers, are under the Apache
License 2.0.
"""


def site_files(packages: Packages, pyodide: Files) -> Files:
    """Return the site. The same parts give the same bytes, so no device loads it again."""
    site = page_files()
    site |= {it.name: it.read_bytes() for it in (files("ludolog_web.offline") / "page").iterdir()}
    site |= {f"pyodide/{name}": data for name, data in pyodide.items()}
    site |= {f"icon-{side}.png": _icon(side) for side in (192, 512)}
    site["library.zip"], site["loose.zip"] = _zipped(packages.library), _zipped(packages.loose)
    site["app.webmanifest"], site["licences.txt"] = _manifest(), _licences(packages)
    build = sha256(b"".join(site[name] for name in sorted(site))).hexdigest()[:16]
    site["index.html"] = site["index.html"].replace(b"<title>", (_HEAD % build).encode())
    service = site.pop(_SERVICE)
    listed = json.dumps({"id": build, "files": [_listed(*each) for each in sorted(site.items())]})
    # It goes last, so that no device takes a build that is half written.
    return site | {_SERVICE: _FILLED_IN.sub(lambda _: f"const BUILD = {listed};".encode(), service)}


def check_folder(folder: Path) -> None:
    """Raise unless a build can go there without replacing another's files."""
    try:
        service = folder / _SERVICE
        ours = service.is_file() and b"ludolog site" in service.read_bytes()
        if folder.exists() and not ours and any(it.name[0] != "." for it in folder.iterdir()):
            raise LudologError(
                f"{folder} is not empty, and holds no earlier build. Name a new one."
            )
    except OSError as error:
        raise LudologError(f"Cannot write {folder}: {error.strerror}.") from error


def write(site: Files, folder: Path) -> None:
    for name, data in site.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LudologError(f"Cannot write {folder}: {error.strerror}.") from error
        with writing(folder / name, overwrite=True) as file:
            file.write(data)


def _listed(name: str, data: bytes) -> tuple[str, str, int, str]:
    """The page goes by its folder's address, and with no hash, since some hosts add to it."""
    kind = _TYPES[name.rpartition(".")[2]]
    if name == "index.html":
        return "", kind, len(data), ""
    return name, kind, len(data), b64encode(sha256(data).digest()).decode()


def _zipped(members: Files) -> bytes:
    folders = {f"{it.as_posix()}/" for name in members for it in Path(name).parents[:-1]}
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name in sorted({*members, *folders}):
            archive.writestr(zipfile.ZipInfo(name), members.get(name, b""), zipfile.ZIP_DEFLATED)
    return out.getvalue()


def _icon(side: int) -> bytes:
    """It fills its square, since each system cuts its own shape out of it."""
    image = Image.new("RGB", (side, side), hex_colour(Role.ACCENT, False))
    font = ImageFont.truetype(MDI7.__font_file__, side * 0.62)
    ImageDraw.Draw(image).text((side / 2, side / 2), MDI7.history[-1], "white", font, "mm")
    image.save(out := io.BytesIO(), "png")
    return out.getvalue()


def _manifest() -> bytes:
    paper = hex_colour(Role.BACKGROUND, False)
    icons = [
        {
            "src": f"icon-{n}.png",
            "sizes": f"{n}x{n}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for n in (192, 512)
    ]
    names = {"name": "Ludolog", "short_name": "Ludolog", "start_url": "./", "scope": "./"}
    looks = {"display": "standalone", "background_color": paper, "theme_color": paper}
    return json.dumps({**names, **looks, "icons": icons}, indent=2).encode()


def _licences(packages: Packages) -> bytes:
    kept = (files("ludolog_web.building") / "licences").iterdir()
    general = {it.name: it.read_text("utf-8") for it in sorted(kept, key=lambda it: it.name)}
    parts = {"Pyodide, the fonts and the icons": _RUNTIME, **packages.licences, **general}
    return "\n\n".join(f"{'=' * 80}\n{name}\n\n{text}" for name, text in parts.items()).encode()

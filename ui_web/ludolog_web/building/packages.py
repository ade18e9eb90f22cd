"""Gathers the Python that the offline app runs: Ludolog, its libraries and the user's plugins."""

import re
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, EntryPoint, PackageNotFoundError, distribution
from importlib.util import find_spec
from pathlib import Path

from attrs import Factory, define
from packaging.requirements import Requirement

from ludolog.api import LudologError
from ludolog.plugins import gallery
from ludolog.plugins.discovery import BUNDLED, GROUP, Catalog, normal
from ludolog_web.building.pyodide import MARKERS

Files = dict[str, bytes]

_LIBRARIES = (
    *("alembic", "attrs", "cattrs", "charset-normalizer", "fonttools", "installer"),
    *("packaging", "platformdirs", "pluggy", "segno", "sqlalchemy"),
)
"""Those that have compiled parts also run without them."""
_ICONS = "fonticon-materialdesignicons7"
_COMPILED = re.compile(r"\.(so|pyd|dylib|dll)(\.\d+)*$")
_USELESS = re.compile(r"__pycache__|\.(pyc|pyi|pyx|pxd|c|h|pth|exe)$|^\.\.|\.dist-info/")
_LICENCE = re.compile(r"\.dist-info/(.*/)?(licen[cs]e|copying|notice|authors)[^/]*$", re.IGNORECASE)


class _Unfit(LudologError):
    """A distribution cannot run in a browser."""


@define
class Packages:
    library: Files = Factory(dict)
    """Imported from a zip."""
    loose: Files = Factory(dict)
    """Unpacked at each start, since it is read as files: Alembic's scripts, a font, the games."""
    licences: dict[str, str] = Factory(dict)
    """Of each distribution, by its name and version."""
    left_out: dict[str, str] = Factory(dict)
    """Why, by the plugin's name."""


def gather(catalog: Catalog) -> Packages:
    packages, own = Packages(), distribution(BUNDLED)
    games = [it for it in _points(own) if hasattr(it.load(), "ludolog_games")]
    for name in ("ludolog", "ludolog_web"):
        packages.library |= {k: v for k, v in _module(name).items() if "/page/" not in k}
    for game in (_module(_top(point)) for point in games):
        pictured = any(path.endswith((".png", ".jpg")) for path in game)
        (packages.loose if pictured else packages.library).update(game)
    packages.loose |= _module("ludolog_storage") | _metadata(own, games)
    for name, extra in gallery.extras().items():
        inside = f"{gallery.PACKAGE}/{name}"
        packages.loose |= {f"{inside}/{path}": data for path, data in extra.files().items()}
    packages.licences |= _licence(own)
    taken = {BUNDLED}
    for names, files in ((_LIBRARIES, packages.library), ([_ICONS], packages.loose)):
        for library in _with_needs(map(Requirement, names), taken, strict=False):
            files |= _recorded(library)
            packages.licences |= _licence(library)
    for name, plugin in catalog.plugins.items():
        try:
            if plugin.errors:
                raise _Unfit("it does not load")
            if not plugin.enabled:
                raise _Unfit("it is switched off")
            needed = [*_with_needs([Requirement(name)], trial := set(taken), strict=True)]
        except (_Unfit, ValueError) as error:
            packages.left_out[name] = str(error)
            continue
        taken = trial
        for each in needed:
            packages.loose |= _recorded(each) | _metadata(each, _points(each))
            for point in _points(each):  # An editable install records none of its code.
                packages.loose |= _module(_top(point))
            packages.licences |= _licence(each)
    return packages


def _with_needs(
    wanted: Iterable[Requirement], taken: set[str], strict: bool
) -> Iterator[Distribution]:
    """Yield distributions and all that they need in a browser, but for those already `taken`."""
    for requirement in wanted:
        if (name := normal(requirement.name)) in taken:
            continue
        taken.add(name)
        try:
            found = distribution(name)
        except PackageNotFoundError:
            raise _Unfit(f"{name} is needed in a browser, and is not installed here") from None
        if strict and any(_COMPILED.search(file.name) for file in found.files or ()):
            raise _Unfit(f"{name} has compiled code")
        if strict and not _admits_the_browser(found):
            raise _Unfit(f"{name} does not run on Python {MARKERS['python_version']}")
        yield found
        places = [MARKERS | {"extra": extra} for extra in ("", *requirement.extras)]
        needs = map(Requirement, found.requires or ())
        due = (it for it in needs if not it.marker or any(map(it.marker.evaluate, places)))
        yield from _with_needs(due, taken, strict)


def _admits_the_browser(found: Distribution) -> bool:
    versions = found.metadata.json.get("requires_python", "")
    return Requirement(f"python{versions}").specifier.contains(MARKERS["python_full_version"])


def _points(found: Distribution) -> list[EntryPoint]:
    return list(found.entry_points.select(group=GROUP))


def _top(point: EntryPoint) -> str:
    return point.module.partition(".")[0]


def _module(name: str) -> Files:
    spec = find_spec(name)
    if spec is None:
        return {}
    roots = [*map(Path, spec.submodule_search_locations or [spec.origin or ""])]
    paths = ((root, path) for root in roots for path in (root, *root.rglob("*")))
    return _read((path.relative_to(root.parent).as_posix(), path) for root, path in paths)


def _recorded(found: Distribution) -> Files:
    return _read((file.as_posix(), Path(file.locate())) for file in found.files or ())


def _read(named: Iterable[tuple[str, Path]]) -> Files:
    return {
        name: path.read_bytes()
        for name, path in named
        if not (_USELESS.search(name) or _COMPILED.search(name)) and path.is_file()
    }


def _metadata(found: Distribution, points: list[EntryPoint]) -> Files:
    """Only what finds a plugin. The rest may name paths of this computer."""
    folder = f"{normal(found.name).replace('-', '_')}-{found.version}.dist-info"
    summary = found.metadata.json.get("summary", "")
    about = f"Metadata-Version: 2.1\nName: {found.name}\nVersion: {found.version}\n"
    listed = "".join(f"{point.name} = {point.value}\n" for point in points)
    mark = found.read_text(gallery.MARK)
    return {
        **({f"{folder}/{gallery.MARK}": mark.encode()} if mark else {}),
        f"{folder}/METADATA": f"{about}Summary: {summary}\n".encode(),
        f"{folder}/entry_points.txt": f"[{GROUP}]\n{listed}".encode(),
    }


def _licence(found: Distribution) -> dict[str, str]:
    files = (Path(it.locate()) for it in found.files or () if _LICENCE.search(it.as_posix()))
    texts = [path.read_text("utf-8", "replace") for path in files if path.is_file()]
    about = found.metadata.json
    stated = about.get("license_expression") or about.get("license") or "It states no licence."
    return {f"{found.name} {found.version}": "\n".join(texts) or str(stated)}
